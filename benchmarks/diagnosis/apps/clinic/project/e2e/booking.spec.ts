import { expect, test } from './fixtures';

test('books a visit', async ({ page, booking }) => {
  await booking.start('banerjee', '09:00');
  await booking.reason.fill('Persistent cough');
  await booking.confirm();
  await expect(page.getByRole('status')).toHaveText('You are booked with Dr Priya Banerjee at 09:00.');
  await expect(page.getByTestId('visit')).toHaveCount(3);
});

test('asks for a reason', async ({ page, booking }) => {
  await booking.start('banerjee', '09:00');
  await booking.confirm();
  await expect(page.getByText('Tell us why you are coming in.')).toBeVisible();
});

test.describe('fees', () => {
  test('a specialist costs more', async ({ booking }) => {
    await booking.start('moreau', '10:00');
    await expect(booking.total).toHaveText('£95.00');
  });

  test('a video call is cheaper', async ({ booking }) => {
    await booking.start('okafor', '10:00');
    await booking.kind.selectOption('video');
    await expect(booking.total).toHaveText('£48.00');
  });

  test('an interpreter is added', async ({ booking }) => {
    await booking.start('okafor', '10:00');
    await booking.interpreter.check();
    await expect(booking.total).toHaveText('£75.00');
  });

  test('evenings carry a surcharge', async ({ booking }) => {
    await booking.start('okafor', '18:00');
    await expect(booking.total).toHaveText('£72.50');
  });

  test('insurance pays its share', async ({ page, booking }) => {
    await page.goto('/account/settings/');
    await page.getByLabel('Membership number').fill('HM-204817');
    await page.getByRole('button', { name: 'Check cover' }).click();
    await expect(page.locator('#cover')).toContainText('Your policy has been added.');
    await booking.start('okafor', '10:00');
    await expect(booking.total).toHaveText('£12.00');
  });
});
