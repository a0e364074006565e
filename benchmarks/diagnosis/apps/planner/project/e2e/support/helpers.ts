import { type APIRequestContext, expect, type Page } from '@playwright/test';

export async function expectToast(page: Page, text: string) {
  await expect(page.getByRole('status')).toHaveText(text);
}

export async function storedTitles(request: APIRequestContext): Promise<string[]> {
  const tasks: { title: string }[] = await (await request.get('/api/tasks')).json();
  return tasks.map((task) => task.title);
}

export function workloadCell(page: Page, person: string, column: number) {
  return page.locator(`//table[@class="workload"]//tr[td[1][text()="${person}"]]/td[${column}]`);
}
