"""A tiny suite, and changes to it."""

SPEC = "tests/cart.spec.ts"
STRONG = """\
import { test, expect } from '@playwright/test';

test('shows the total', async ({ page }) => {
  await page.goto('/cart');
  await page.getByRole('button', { name: 'Add' }).click();
  await expect(page.getByTestId('total')).toHaveText('$42.00');
});
"""
WEAK = STRONG.replace("toHaveText('$42.00')", "toBeVisible()")
STRICTER = STRONG.replace("\n});", "\n  await expect(page).toHaveTitle('Cart');\n});")
RELOCATED = STRONG.replace("'Add'", "'Add to cart'")
