import { BasePage } from './base-page';

export class SignInPage extends BasePage {
  protected readonly path = '/sign-in';

  get error() {
    return this.page.getByRole('alert');
  }

  async signIn(card: string, pin: string) {
    await this.page.getByLabel('Card number').fill(card);
    await this.page.getByLabel('PIN').fill(pin);
    await this.press('Sign in');
  }
}
