import { test as base, expect, type APIRequestContext } from '@playwright/test';
import { LoginPage } from '../pages/login';
import { QueuePage } from '../pages/queue';
import { TicketPage } from '../pages/ticket';
import { TECHNICIAN } from './constants';

export async function signInByApi(request: APIRequestContext) {
  const { email, password } = TECHNICIAN;
  await request.post('/login', { form: { email, password }, maxRedirects: 0 });
}

type Fixtures = { freshData: void; signedIn: void; login: LoginPage; queue: QueuePage; ticket: TicketPage };

export const test = base.extend<Fixtures>({
  freshData: [
    async ({ request }, use) => {
      await request.post('/__reset');
      await use();
    },
    { auto: true },
  ],
  signedIn: async ({ page }, use) => {
    await signInByApi(page.request);
    await use();
  },
  login: async ({ page }, use) => use(new LoginPage(page)),
  queue: async ({ page, signedIn }, use) => use(new QueuePage(page)),
  ticket: async ({ page, signedIn }, use) => use(new TicketPage(page)),
});

export { expect };
