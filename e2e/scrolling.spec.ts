import { expect } from '@playwright/test';
import { parquetFile } from './support/files.ts';
import { boxOf, test } from './support/viewer.ts';

const BILLION = 'e2e/fixtures/billion.parquet';
const ROW_HEIGHT = 28;

test('Ctrl+End reaches the last of a billion rows, and the keys step from there', async ({ viewer }) => {
  await viewer.open(BILLION);
  await expect(viewer.grid).toHaveAttribute('aria-rowcount', '1000000001');
  await viewer.press('Control+End');
  await expect(viewer.focusedCell).toHaveText('999999999');
  await expect(viewer.focusedCell).toBeInViewport({ ratio: 1 });
  await viewer.press('ArrowUp');
  await expect(viewer.focusedCell).toHaveText('999999998');
  await viewer.press('Control+Home');
  await expect(viewer.focusedCell).toHaveText('0');
});

test('far down, the wheel moves by single rows and by single pixels', async ({ page, viewer }) => {
  await viewer.open(BILLION);
  await viewer.goToRow('876,543,210');
  await expect(viewer.focusedCell).toHaveText('876543210');
  await viewer.cell(876_543_215, 0).hover();
  await page.mouse.wheel(0, ROW_HEIGHT);
  await expect.poll(() => viewer.topRow()).toBe(876_543_211);
  const { y } = await boxOf(viewer.row(876_543_215));
  await page.mouse.wheel(0, -3);
  await expect.poll(async () => (await boxOf(viewer.row(876_543_215))).y).toBe(y + 3);
});

test('the scrollbar goes to the middle and to the very end', async ({ page, viewer }) => {
  await viewer.open(BILLION);
  const track = await boxOf(page.locator('.scrollbar.y'));
  await page.mouse.move(track.x + 6, track.y + 16);
  await page.mouse.down();
  await page.mouse.move(track.x + 6, track.y + track.height / 2, { steps: 20 });
  const label = page.locator('.thumb-label');
  const labelledRow = async () => Number((await label.innerText()).replaceAll(',', ''));
  await expect.poll(async () => Math.abs((await labelledRow()) - 5e8)).toBeLessThan(2e6);
  const top = await labelledRow();
  await expect.poll(() => viewer.topRow()).toBe(top);
  await expect(viewer.cell(top, 0)).toHaveText(String(top));
  await page.mouse.move(track.x + 6, track.y + track.height, { steps: 5 });
  await page.mouse.up();
  await expect(viewer.cell(999_999_999, 0)).toHaveText('999999999');
  await expect(label).toBeHidden();
});

test('a jump keeps the former rows until its own have come, or shows blanks if they are slow', async ({
  page,
  viewer,
}) => {
  await viewer.open(await parquetFile('rows.parquet', 'select range as id from range(1000000)'));
  await page.workers()[0].evaluate(() => {
    const { slice } = Blob.prototype;
    const allowed = new Promise((allow) => Object.assign(self, { allow }));
    Blob.prototype.slice = function (...range) {
      return { arrayBuffer: () => allowed.then(() => slice.apply(this, range).arrayBuffer()) };
    };
  });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await viewer.goToRow(500_000);
  await expect(viewer.grid.getByRole('rowgroup')).toHaveAttribute('aria-busy', 'true');
  await expect(viewer.cell(1, 0)).toHaveText('1');
  const former = await boxOf(viewer.cell(5, 0));
  await page.mouse.click(former.x + 5, former.y + 5);
  await page.clock.resume();
  await expect(viewer.cell(500_001, 0)).toHaveAttribute('aria-busy', 'true');
  await page.workers()[0].evaluate(() => self.allow());
  await expect(viewer.cell(500_001, 0)).toHaveText('500001');
  await expect(viewer.focusedCell).toHaveText('500000');
});

test('a row that does not exist is refused with the range', async ({ page, viewer }) => {
  await viewer.open(BILLION);
  await viewer.goToRow(1e9);
  await expect(page.getByRole('alert')).toHaveText('Enter a row from 0 to 999,999,999.');
  expect(await viewer.topRow()).toBe(0);
});

test('5,000 columns can be crossed and searched while few are drawn', async ({ page, viewer }) => {
  const columns = Array.from({ length: 5000 }, (_, index) => `i * 10000 + ${index} as c${index}`);
  await viewer.open(await parquetFile('wide.parquet', `select ${columns.join(', ')} from range(100) as rows(i)`));
  await viewer.press('Control+End');
  await expect(viewer.focusedCell).toHaveText('994999');
  await viewer.settled();
  await expect(viewer.focusedCell).toBeInViewport({ ratio: 1 });
  expect(await viewer.columnNames.count()).toBeLessThan(20);
  expect(await page.getByRole('listitem').count()).toBeLessThan(100);

  await viewer.press('Control+k');
  await page.keyboard.type('C250');
  await viewer.press('Enter');
  await expect(viewer.focusedCell).toHaveText('990250');
  await page.getByRole('button', { name: 'c2503 int64' }).click();
  await expect(viewer.focusedCell).toHaveText('992503');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });

  test('a swipe scrolls without selecting, and a tap selects', async ({ page, viewer }) => {
    await viewer.open(BILLION);
    const browser = await page.context().newCDPSession(page);
    const swipe = [600, 500, 400, 320].map((y, step) => ({ touchPoints: [{ x: 150, y }], timestamp: 1e9 + step / 50 }));
    await browser.send('Input.dispatchTouchEvent', { type: 'touchStart', ...swipe[0] });
    for (const touch of swipe.slice(1)) await browser.send('Input.dispatchTouchEvent', { type: 'touchMove', ...touch });
    await expect.poll(() => viewer.topRow()).toBe(280 / ROW_HEIGHT);
    await browser.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp: 1e9 + 0.07 });
    await expect.poll(() => viewer.topRow(), 'the rows glide on').toBeGreaterThan(20);
    await expect(viewer.selectedCells).toHaveCount(0);

    await viewer.goToRow(5000);
    await viewer.cell(5003, 0).tap();
    await expect(viewer.focusedCell).toHaveText('5003');
  });
});
