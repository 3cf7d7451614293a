import { expect } from '@playwright/test';
import { parquetFile } from './support/files.ts';
import { test } from './support/viewer.ts';

test('a filter keeps the original row numbers', async ({ viewer, page }) => {
  await viewer.open(await parquetFile('a.parquet', 'select range as id, range % 1000 as k from range(500000)'));
  await page.getByLabel('Filter', { exact: true }).fill('k = 7');
  await viewer.press('Enter');
  await expect(viewer.grid).toHaveAttribute('aria-rowcount', '501');
  await expect(viewer.cell(2, 0)).toHaveText('2007');
});
