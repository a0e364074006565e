import { expect, test } from './fixtures';
import { DirectoryPage } from './pages/DirectoryPage';

test.describe('directory', () => {
  let directory: DirectoryPage;

  test.beforeEach(async ({ page }) => {
    directory = new DirectoryPage(page);
    await directory.open();
  });

  test('lists doctors by surname', async () => {
    await expect(directory.names).toHaveText([
      'Dr Priya Banerjee',
      'Dr Nils Lindqvist',
      'Dr Colette Moreau',
      'Dr Ada Okafor',
    ]);
  });

  test('searches by name', async () => {
    await directory.search('more');
    await expect(directory.names).toHaveText(['Dr Colette Moreau']);
  });

  test('filters by specialty', async () => {
    await directory.filterBy('General practice');
    await expect(directory.names).toHaveCount(2);
  });

  test('says when nobody matches', async ({ page }) => {
    await directory.search('zzz');
    await expect(page.getByText('No doctors match your search.')).toBeVisible();
  });
});
