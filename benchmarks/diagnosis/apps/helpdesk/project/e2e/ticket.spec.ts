import { HOURLY_RATE, TECHNICIAN, TEXT, TICKETS } from './support/constants';
import { expect, test } from './support/fixtures';

test('a high priority ticket shows its target', async ({ page, ticket }) => {
  await ticket.open(TICKETS.vpn);
  await expect(page.locator('.sla-target')).toHaveText('First response within 8 hours');
});

test('the customer card names the plan', async ({ page, ticket }) => {
  await ticket.open(TICKETS.vpn);
  await expect(page.locator('.customer')).toContainText('Oakline Joinery');
  await expect(page.locator('.customer .plan')).toHaveText('Business');
});

test('a reply joins the thread', async ({ page, ticket }) => {
  await ticket.open(TICKETS.vpn);
  await test.step('send the reply', async () => {
    const saved = page.waitForResponse('**/api/tickets/*/replies');
    await ticket.reply('We are looking into it.');
    expect((await saved).status()).toBe(201);
  });
  await expect(ticket.status).toHaveText(TEXT.waiting);
  await expect(ticket.message).toBeEmpty();
  await expect(page.getByText('We are looking into it.')).toBeVisible();
});

test('an internal note keeps the ticket open', async ({ page, ticket }) => {
  await ticket.open(TICKETS.vpn);
  await page.getByLabel('Internal note').check();
  await ticket.reply('Probably the old router.');
  await expect(page.locator('.reply.note')).toBeVisible();
  await expect(ticket.status).toHaveText('Open');
});

test('a canned reply fills the message', async ({ page, ticket }) => {
  await ticket.open(TICKETS.invoice);
  await page.getByLabel('Canned reply').selectOption('Ask for details');
  await expect(ticket.message).toHaveValue(/when this started/);
});

test('the preview renders bold text', async ({ page, ticket }) => {
  await ticket.open(TICKETS.invoice);
  await ticket.message.fill('This is **fixed** now');
  await ticket.press('Preview');
  await expect(page.locator('.preview strong')).toHaveText('fixed');
});

test('taking a ticket assigns it', async ({ ticket }) => {
  await ticket.open(TICKETS.seat);
  await ticket.press('Assign to me');
  await expect(ticket.fact('Assignee')).toHaveText(TECHNICIAN.name);
});

test('escalating raises the priority', async ({ ticket }) => {
  await ticket.open(TICKETS.invoice);
  await ticket.press('Escalate');
  await expect(ticket.fact('Priority')).toHaveText('high');
});

test('resolving is saved', async ({ page, ticket }) => {
  await ticket.open(TICKETS.outage);
  await ticket.press('Resolve');
  await expect
    .poll(async () => (await (await page.request.get(`/api/tickets/${TICKETS.outage}`)).json()).status)
    .toBe('resolved');
});

test('logged time is billed in blocks', async ({ page, ticket }) => {
  await ticket.open(TICKETS.invoice);
  await page.getByLabel('Minutes spent').fill('70');
  await ticket.press('Log time');
  await expect(ticket.toast).toHaveText('Time logged');
  expect(await page.textContent('#charge')).toBe(`$${(1.25 * HOURLY_RATE).toFixed(2)}`);
});

test('a reminder can be set', async ({ page, ticket }) => {
  const date = new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10);
  await ticket.open(TICKETS.seat);
  await page.getByLabel('Follow up on').fill(date);
  await ticket.press('Remind me');
  await expect(ticket.toast).toHaveText('Reminder set');
});
