import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { fileOf } from './support/files.ts';
import { test } from './support/viewer.ts';

async function violationsOn(page: Page): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

const LOOKS = [
  { name: 'light', colorScheme: 'light', viewport: { width: 1280, height: 500 } },
  { name: 'dark', colorScheme: 'dark', viewport: { width: 1280, height: 500 } },
  { name: 'narrow', colorScheme: 'light', viewport: { width: 390, height: 700 } },
] as const;

for (const { name, colorScheme, viewport } of LOOKS) {
  test.describe(name, () => {
    test.use({ colorScheme, viewport });

    test('axe finds nothing on the empty page, with an error, or on the grid', async ({ page, viewer }) => {
      await viewer.drop(fileOf('notes.txt', 'This is not a table.'));
      await expect(page.getByRole('alert')).toBeVisible();
      expect(await violationsOn(page)).toEqual([]);

      await page.getByRole('button', { name: 'Try a sample: Parquet' }).click();
      await viewer.settled();
      await viewer.press('ArrowDown', 'Shift+ArrowRight', 'Shift+ArrowDown');
      expect(await violationsOn(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    });
  });
}
