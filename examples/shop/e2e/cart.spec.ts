import { COUPON, MESSAGES, PRODUCTS, SHIPPING_FEE } from './constants';
import { expect, test } from './fixtures';

test.describe('cart', () => {
  test('adds shipping and tax to the total', async ({ cart }) => {
    await cart.openWith(PRODUCTS.house, 2);
    await expect(cart.shipping).toHaveText(SHIPPING_FEE);
    await expect(cart.tax).toHaveText('$1.92');
    await expect(cart.total).toHaveText('$30.87');
  });

  test('ships large orders for free', async ({ cart }) => {
    await cart.openWith(PRODUCTS.guji, 3);
    await expect(cart.shipping).toHaveText('Free');
  });

  test('changes a quantity', async ({ cart }) => {
    await cart.openWith(PRODUCTS.guji);
    await cart.increase(PRODUCTS.guji.name);
    await expect(cart.subtotal).toHaveText('$37.00');
  });

  test('removes a line', async ({ cart, page }) => {
    await cart.openWith(PRODUCTS.house);
    await cart.remove(PRODUCTS.house.name);
    await expect(page.getByText(MESSAGES.emptyCart)).toBeVisible();
  });

  test('applies a coupon', async ({ cart }) => {
    await cart.openWith(PRODUCTS.house, 3);
    await cart.applyCoupon(COUPON);
    await expect(cart.discount).toHaveText('-$3.60');
    await expect(cart.total).toHaveText('$39.94');
  });

  test('refuses an unknown coupon', async ({ cart, page }) => {
    await cart.openWith(PRODUCTS.house);
    await cart.applyCoupon('FREECOFFEE');
    await expect(page.getByRole('alert')).toHaveText(MESSAGES.badCoupon);
  });
});
