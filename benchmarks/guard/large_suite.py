"""A generated Playwright suite for a back office: 2,000 tests in 100 spec files, on 20 page objects."""

import random
from pathlib import Path
from string import Template

AREAS = """
    account booking campaign carrier contact contract coupon customer device expense
    invoice lead order payment product project refund shipment supplier ticket
""".split()
REGIONS = "north south east west central".split()
GROUPS = "active draft overdue shared".split()
PEOPLE = "Ada Bruno Chen Dalia Emil Farah Goran Hana Ivo Jules Kemi Lars".split()

CONFIG = """\
import { defineConfig, devices } from '@playwright/test';

export default defineConfig({
  testDir: './e2e/specs',
  fullyParallel: true,
  timeout: 30_000,
  retries: process.env.CI ? 1 : 0,
  use: { baseURL: 'http://localhost:3000', trace: 'retain-on-failure' },
  projects: [{ name: 'chromium', use: { ...devices['Desktop Chrome'] } }],
});
"""
CONSTANTS = """\
export const PAGE_SIZE = 25;
export const MANAGER = { email: 'manager@example.com', password: 'correct horse' };
export const MESSAGES = {
  saved: 'Your changes were saved',
  archived: 'Moved to the archive',
  required: 'This field is required',
} as const;
"""
BASE_PAGE = """\
import { expect, type Page } from '@playwright/test';

export abstract class BasePage {
  abstract readonly path: string;

  constructor(readonly page: Page) {}

  async open(region: string, status: string) {
    await this.page.goto(`/${region}${this.path}?status=${status}`);
    await expect(this.page.getByRole('progressbar')).toBeHidden({ timeout: 5_000 });
  }

  async expectToast(message: string) {
    await expect(this.page.getByRole('status')).toHaveText(message);
  }
}
"""
PAGE = Template("""\
import { expect, type Locator } from '@playwright/test';
import { BasePage } from './base.page';

export class ${Area}Page extends BasePage {
  readonly path = '/${area}s';
  readonly rows = this.page.getByTestId('$area-row');
  readonly total = this.page.getByTestId('$area-total');
  readonly form = this.page.getByRole('dialog', { name: '$Area details' });

  row(name: string): Locator {
    return this.rows.filter({ hasText: name });
  }

  async search(text: string) {
    await this.page.getByPlaceholder('Search ${area}s').fill(text);
    await this.page.keyboard.press('Enter');
  }

  async create(name: string, amount: number) {
    await this.page.getByRole('button', { name: 'New $area' }).click();
    await this.form.getByLabel('Name', { exact: true }).fill(name);
    await this.form.getByLabel('Amount').fill(String(amount));
    await this.form.getByRole('button', { name: 'Save' }).click();
  }

  async expectOwner(name: string, owner: string) {
    await expect(this.row(name).getByTestId('owner')).toHaveText(owner);
  }
}
""")
FIXTURES = Template("""\
import { test as base, expect } from '@playwright/test';
import { MANAGER } from './constants';
$imports
type Fixtures = {
  signedIn: void;
$types};

export const test = base.extend<Fixtures>({
  signedIn: [
    async ({ page }, use) => {
      await page.goto('/login');
      await page.getByLabel('Email').fill(MANAGER.email);
      await page.getByLabel('Password').fill(MANAGER.password);
      await page.getByRole('button', { name: 'Sign in' }).click();
      await expect(page).toHaveURL(/dashboard/);
      await use();
    },
    { auto: true },
  ],
$pages});

export { expect };
""")
SPEC = Template("""\
import { MESSAGES, PAGE_SIZE } from '../../constants';
import { expect, test } from '../../fixtures';

const REGION = '$region';
""")
GROUP = Template("""
test.describe('$group ${area}s', () => {
  test.beforeEach(async ({ ${area}s }) => {
    await ${area}s.open(REGION, '$group');
  });

  test('creates one for $person', async ({ ${area}s }) => {
    await ${area}s.create('$name', $amount);
    await ${area}s.expectToast(MESSAGES.saved);
    await expect(${area}s.row('$name')).toContainText('$amount.00');
    await expect(${area}s.total).toHaveText('$total.00 EUR');
  });

  test('searches the $group ones', async ({ page, ${area}s }) => {
    await expect(${area}s.rows).toHaveCount(PAGE_SIZE);
    await ${area}s.search('$person');
    await expect(page).toHaveURL(/q=$person/);
    await expect(${area}s.rows).toHaveCount($count);
  });

  test('hands one over to $other', async ({ page, ${area}s }) => {
    await test.step('choose the owner', async () => {
      await ${area}s.row('$code').getByRole('button', { name: 'Assign' }).click();
      await page.getByRole('combobox', { name: 'Owner' }).selectOption('$other');
      await page.getByRole('button', { name: 'Confirm' }).click();
    });

    await ${area}s.expectOwner('$code', '$other');
    await expect(page.getByRole('log')).toContainText('$person assigned $code to $other');
  });

  test('needs a name', async ({ ${area}s }) => {
    await ${area}s.create('', $amount);
    await expect(${area}s.form.getByRole('alert')).toHaveText(MESSAGES.required);
    await expect(${area}s.form.getByLabel('Amount')).toHaveValue('$amount');
  });

  test('archives one', async ({ page, ${area}s }) => {
    const row = ${area}s.row('$code');
    const answer = page.waitForResponse('**/api/${area}s/$code/archive');
    await row.getByRole('button', { name: 'Archive' }).click();
    expect((await answer).status()).toBe(204);
    await ${area}s.expectToast(MESSAGES.archived);
    await expect(row).toBeHidden();
  });
});
""")


def spec_path(area: str, region: str) -> str:
    return f"e2e/specs/{area}/{region}.spec.ts"


def page_path(area: str) -> str:
    return f"e2e/pages/{area}.page.ts"


def spec(area: str, region: str) -> str:
    dice = random.Random(f"{area}/{region}")
    text = SPEC.substitute(region=region)
    for group in GROUPS:
        person, other = dice.sample(PEOPLE, 2)
        text += GROUP.substitute(
            area=area,
            group=group,
            person=person,
            other=other,
            name=f"{person} {area} {dice.randint(100, 999)}",
            code=f"{area[:3].upper()}-{dice.randint(1_000, 9_999)}",
            amount=dice.randint(10, 900),
            total=dice.randint(1_000, 90_000),
            count=dice.randint(2, 20),
        )
    return text


def fixtures() -> str:
    pages = {area: f"{area.title()}Page" for area in AREAS}
    return FIXTURES.substitute(
        imports="".join(f"import {{ {name} }} from './pages/{area}.page';\n" for area, name in pages.items()),
        types="".join(f"  {area}s: {name};\n" for area, name in pages.items()),
        pages="".join(
            f"  {area}s: async ({{ page }}, use) => {{\n    await use(new {name}(page));\n  }},\n"
            for area, name in pages.items()
        ),
    )


def write_suite(folder: Path) -> None:
    files = {
        "package.json": '{ "private": true, "devDependencies": { "@playwright/test": "^1.50.0" } }\n',
        "playwright.config.ts": CONFIG,
        "e2e/constants.ts": CONSTANTS,
        "e2e/fixtures.ts": fixtures(),
        page_path("base"): BASE_PAGE,
        **{page_path(area): PAGE.substitute(area=area, Area=area.title()) for area in AREAS},
        **{spec_path(area, region): spec(area, region) for area in AREAS for region in REGIONS},
    }
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
