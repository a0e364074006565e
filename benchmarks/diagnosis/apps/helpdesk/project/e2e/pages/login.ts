import type { Page } from '@playwright/test';

export class LoginPage {
  constructor(readonly page: Page) {}

  async as(user: { email: string; password: string }) {
    await this.page.goto('/login');
    await this.page.getByLabel('Email').fill(user.email);
    await this.page.getByLabel('Password').fill(user.password);
    await this.page.getByRole('button', { name: 'Sign in' }).click();
  }
}
