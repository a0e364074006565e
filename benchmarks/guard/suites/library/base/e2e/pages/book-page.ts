import { BasePage } from './base-page';

export class BookPage extends BasePage {
  protected readonly path = '/books';
  readonly availability = this.page.getByTestId('availability');
  readonly borrowButton = this.page.getByRole('button', { name: 'Borrow' });

  async show(id: number) {
    await this.page.goto(`${this.path}/${id}`);
  }

  async borrow() {
    await this.borrowButton.click();
    await this.press('Confirm loan');
  }

  async placeHold(branch: string) {
    await this.page.getByLabel('Pick-up branch').selectOption(branch);
    await this.press('Place hold');
  }
}
