import { expect } from '@playwright/test';
import { parquetFile } from './support/files.ts';
import { boxOf, test } from './support/viewer.ts';

test.beforeEach(async ({ viewer }) => {
  const more = Array.from({ length: 30 }, (_, index) => `${index} as more${index}`).join(', ');
  const select = `select i as id, repeat('long ', 14) || i as story, 'x' as mark, ${more} from range(100) as rows(i)`;
  await viewer.open(await parquetFile('columns.parquet', select));
});

test('dragging a heading’s edge resizes it, and a double click fits its values', async ({ page, viewer }) => {
  const before = await boxOf(viewer.header('story'));
  const cutOff = () =>
    viewer
      .cell(12, 1)
      .locator('span')
      .evaluate((text) => text.scrollWidth - text.clientWidth);
  await page.mouse.move(before.x + before.width - 3, before.y + 30);
  await page.mouse.down();
  await page.mouse.move(before.x + before.width - 103, before.y + 30);
  await page.mouse.up();
  await expect.poll(async () => (await boxOf(viewer.cell(0, 1))).width).toBe(before.width - 100);
  expect(await cutOff()).toBeGreaterThan(0);
  await page.mouse.dblclick(before.x + before.width - 103, before.y + 30);
  await expect.poll(cutOff).toBe(0);
});

test('a pinned column goes first, stays while the rest scroll, and returns when unpinned', async ({ viewer }) => {
  await viewer.chooseInMenu('mark', 'Pin');
  await expect(viewer.columnNames.first()).toHaveText('mark');
  const { x } = await boxOf(viewer.header('mark'));
  await viewer.press('End');
  await expect(viewer.focusedCell).toHaveText('29');
  await expect(viewer.header('id')).toHaveCount(0);
  expect((await boxOf(viewer.cell(0, 0))).x).toBe(x);
  await viewer.chooseInMenu('mark', 'Unpin');
  await viewer.press('Home');
  await expect(viewer.columnNames.nth(2)).toHaveText('mark');
});

test('a hidden column passes its selection on, and comes back from the list', async ({ page, viewer }) => {
  await viewer.cell(5, 1).click();
  await viewer.chooseInMenu('story', 'Hide');
  await expect(viewer.header('story')).toHaveCount(0);
  await expect(viewer.selectedCells).toHaveText(['x']);
  await page.getByRole('button', { name: 'Show story' }).click();
  await expect(viewer.columnNames.nth(1)).toHaveText('story');
});

test('the columns that a search finds are hidden and shown together', async ({ page, viewer }) => {
  const find = page.getByRole('searchbox', { name: 'Find a column' });
  await find.fill('more');
  await page.getByRole('button', { name: 'Hide these' }).click();
  await expect(viewer.columnNames).toHaveText(['id', 'story', 'mark']);
  await find.fill('nothing');
  await expect(page.getByText('No column has “nothing” in its name.')).toBeVisible();
  await find.clear();
  await page.getByRole('button', { name: 'Show all' }).click();
  await page.getByRole('button', { name: 'Hide all' }).click();
  await expect(page.getByText('Every column is hidden.')).toBeVisible();
});

test('a column’s menu works by keyboard alone, and gives the keyboard back', async ({ page, viewer }) => {
  await viewer.press('ArrowDown', 'Alt+ArrowDown');
  await expect(page.getByRole('menuitem', { name: 'Pin' })).toBeFocused();
  await expect(page.getByRole('menuitem', { name: 'Move left' })).toBeDisabled();
  await viewer.press('End', 'Enter');
  await expect(viewer.columnNames.nth(1)).toHaveText('id');
  await expect(viewer.grid).toBeFocused();
  await viewer.press('ArrowRight');
  await expect(viewer.focusedCell).toHaveText('x');
});
