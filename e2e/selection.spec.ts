import { expect } from '@playwright/test';
import { parquetFile } from './support/files.ts';
import { boxOf, test } from './support/viewer.ts';

test.beforeEach(async ({ viewer }) => {
  const select = `select 'a' || i as a, 'b' || i as b, 'c' || i as c from range(1000) as rows(i)`;
  await viewer.open(await parquetFile('letters.parquet', select));
});

test('the keys move the selected cell and stop at the edges', async ({ viewer }) => {
  const steps = [
    ['ArrowDown', 'a0'],
    ['ArrowUp', 'a0'],
    ['ArrowDown', 'a1'],
    ['ArrowRight', 'b1'],
    ['End', 'c1'],
    ['ArrowRight', 'c1'],
    ['Control+ArrowDown', 'c999'],
    ['Home', 'a999'],
    ['Control+ArrowRight', 'c999'],
    ['ArrowLeft', 'b999'],
    ['Control+Home', 'a0'],
  ];
  for (const [key, text] of steps) {
    await viewer.press(key);
    await expect(viewer.selectedCells, key).toHaveText([text]);
    await expect(viewer.grid).toHaveAttribute(
      'aria-activedescendant',
      `${await viewer.focusedCell.getAttribute('id')}`,
    );
  }
});

test('a Page key moves by the rows that fit, and the selection keeps its place', async ({ viewer }) => {
  await viewer.cell(3, 1).click();
  const before = await boxOf(viewer.focusedCell);
  const rowsThatFit = Math.floor(((await boxOf(viewer.grid)).height - (await boxOf(viewer.row(-1))).height) / 28);
  await viewer.press('PageDown', 'PageDown', 'PageUp');
  await expect(viewer.focusedCell).toHaveText(`b${3 + rowsThatFit}`);
  expect((await boxOf(viewer.focusedCell)).y).toBe(before.y);
});

test('Shift extends the selection, by key or by click, and Escape clears it', async ({ page, viewer }) => {
  await viewer.cell(1, 1).click();
  await viewer.press('Shift+ArrowDown', 'Shift+ArrowRight');
  await expect(viewer.selectedCells).toHaveText(['b1', 'c1', 'b2', 'c2']);
  await viewer.cell(0, 0).click({ modifiers: ['Shift'] });
  await expect(viewer.selectedCells).toHaveText(['a0', 'b0', 'a1', 'b1']);
  await viewer.press('Control+a');
  await expect(page.getByText('1,000 rows × 3 columns selected')).toBeVisible();
  await viewer.press('Escape');
  await expect(viewer.selectedCells).toHaveCount(0);
});

test('a drag selects a range, and scrolls when it is held past the edge', async ({ page, viewer }) => {
  await viewer.cell(2, 0).hover();
  await page.mouse.down();
  await viewer.cell(3, 1).hover();
  await expect(viewer.selectedCells).toHaveText(['a2', 'b2', 'a3', 'b3']);
  await page.mouse.move((await boxOf(viewer.cell(3, 1))).x + 20, 719);
  await expect.poll(() => viewer.topRow()).toBeGreaterThan(4);
  await page.mouse.up();
  await expect(page.getByText(/\d\d+ rows × 2 columns selected/)).toBeVisible();
});

test('a click on a row number selects the row', async ({ viewer }) => {
  await viewer.row(4).getByRole('rowheader').click();
  await expect(viewer.selectedCells).toHaveText(['a4', 'b4', 'c4']);
});

test('rows come in three heights, and the selected cell stays in view', async ({ page, viewer }) => {
  await viewer.cell(15, 0).click();
  const heights = [];
  for (const name of ['Tall rows', 'Medium rows', 'Short rows']) {
    await page.getByRole('button', { name }).click();
    await expect(viewer.focusedCell).toBeInViewport({ ratio: 1 });
    heights.push((await boxOf(viewer.row(15))).height);
  }
  expect(heights).toEqual([104, 48, 28]);
});

test('the first selection opens the inspector, which resizes, and stays closed until it is asked for', async ({
  page,
  viewer,
}) => {
  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  await expect(inspector).toBeHidden();
  await viewer.cell(7, 1).click();
  await expect(inspector).toContainText('b7');

  const { x, y, width } = await boxOf(inspector);
  await page.mouse.move(x + 1, y + 200);
  await page.mouse.down();
  await page.mouse.move(x - 99, y + 200);
  await page.mouse.up();
  await expect.poll(async () => (await boxOf(inspector)).width).toBe(width + 100);

  await page.getByRole('button', { name: 'Close the inspector' }).click();
  await viewer.press('ArrowDown');
  await expect(viewer.focusedCell).toHaveText('b8');
  await expect(inspector).toBeHidden();
  await viewer.press('Enter');
  await expect(inspector).toContainText('b8');
});
