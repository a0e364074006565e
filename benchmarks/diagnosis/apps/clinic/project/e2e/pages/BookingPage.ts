import type { Locator, Page } from '@playwright/test';
import { daysFromNow } from '../support/dates';

export class BookingPage {
  readonly reason: Locator;
  readonly kind: Locator;
  readonly interpreter: Locator;
  readonly total: Locator;

  constructor(private readonly page: Page) {
    this.reason = page.getByLabel('Reason for visit');
    this.kind = page.getByLabel('Visit type');
    this.interpreter = page.getByLabel('I need an interpreter');
    this.total = page.getByTestId('fee-total');
  }

  async start(doctor: string, time: string) {
    await this.page.goto(`/doctors/${doctor}/book/?day=${daysFromNow(5)}&time=${time}`);
  }

  async confirm() {
    await this.page.getByLabel('I accept the cancellation terms').check();
    await this.page.getByRole('button', { name: 'Confirm booking' }).click();
  }
}
