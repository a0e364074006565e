import { ADDRESS, MESSAGES, PRODUCTS, TEST_CARD } from './constants';
import { expect, test } from './fixtures';

test.describe('checkout', () => {
  test.beforeEach(async ({ customer, cart }) => {
    await cart.openWith(PRODUCTS.house, 2);
    await cart.goToCheckout();
  });

  test('validates the address', async ({ checkout }) => {
    await checkout.fillAddress({ ...ADDRESS, street: '', postcode: '972' });
    await checkout.fillCard(TEST_CARD);
    await checkout.placeOrder();
    await expect(checkout.fieldErrors).toHaveText(['Enter your street address', 'Enter a 5-digit ZIP code']);
  });

  test('places an order', async ({ checkout }) => {
    await checkout.fillAddress(ADDRESS);
    await checkout.fillCard(TEST_CARD);
    await checkout.placeOrder();
    await expect(checkout.confirmation.getByRole('heading')).toHaveText(MESSAGES.orderPlaced);
    await expect(checkout.confirmation).toContainText('$30.87');
  });

  test('lists the order afterwards', async ({ checkout, page }) => {
    await checkout.fillAddress(ADDRESS);
    await checkout.fillCard(TEST_CARD);
    await checkout.placeOrder();
    await page.getByRole('link', { name: 'View order history' }).click();
    const rows = page.locator('table.orders tbody tr');
    await expect(rows).toHaveCount(1);
    await expect(rows).toContainText('2 × House Blend');
  });
});
