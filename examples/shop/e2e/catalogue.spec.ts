import { MESSAGES, PRODUCTS } from './constants';
import { expect, test } from './fixtures';

test.describe('catalogue', () => {
  test.beforeEach(async ({ catalogue }) => {
    await catalogue.open();
  });

  test('lists every coffee with its price', async ({ catalogue }) => {
    await expect(catalogue.cards).toHaveCount(6);
    await expect(catalogue.card(PRODUCTS.guji.name).locator('.price')).toHaveText(PRODUCTS.guji.price);
  });

  test('searches by tasting note', async ({ catalogue }) => {
    await catalogue.search('cocoa');
    await expect(catalogue.resultCount).toHaveText('2 coffees');
    await expect(catalogue.names).toHaveText(['House Blend', 'Evening Decaf']);
  });

  test('says when nothing matches', async ({ catalogue, page }) => {
    await catalogue.search('lemonade');
    await expect(page.getByText(MESSAGES.noResults)).toBeVisible();
  });

  test('sorts by price', async ({ catalogue }) => {
    await catalogue.sortBy('Price: low to high');
    await expect(catalogue.names.first()).toHaveText('Evening Decaf');
    await expect(catalogue.names.last()).toHaveText('Panama Geisha');
  });

  test('marks a sold-out coffee', async ({ catalogue }) => {
    await expect(catalogue.card(PRODUCTS.geisha.name).getByRole('button', { name: 'Sold out' })).toBeDisabled();
  });

  test('adds a coffee to the cart', async ({ catalogue }) => {
    await catalogue.addToCart(PRODUCTS.house.name);
    await expect(catalogue.cartCount).toHaveText('1');
  });
});
