import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { expectAccessible } from './support/axe.ts';
import { damageColumn, parquetFile } from './support/files.ts';
import { test } from './support/viewer.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const EVENTS = `
  select i as id,
    {kind: 'buy', "the user": {id: 9007199254740993 + i, tags: map {'en': 'hi'}}, items: [{qty: 1.50}, null]} as event,
    [{role: 'user', content: 'Is <b>' || i || '</b> even?'}, {role: 'assistant', content: (i % 2 = 0)::varchar}] as chat
  from range(3) t(i)`;

/** Opens the result of `select` and selects a cell of its first row. */
async function inspect(viewer, select, column = 0) {
  await viewer.open(await parquetFile('inspected.parquet', select));
  await viewer.cell(0, column).click();
  return viewer.page.locator('.inspector').getByRole('tabpanel');
}

const button = (panel, name) => panel.getByRole('button', { name, exact: true });
const currentNode = (panel) => panel.getByRole('treeitem', { selected: true });
const expectClipboard = (page) => expect.poll(() => page.evaluate(() => navigator.clipboard.readText()));
const showRow = (page) => page.getByRole('tab', { name: 'Row', exact: true }).click();

test('scalars are shown with every digit', async ({ viewer }) => {
  const decimal = '-1234567890123456789012345678.0123456789';
  const time = '2023-11-14 22:13:20.123456789';
  const panel = await inspect(viewer, `select '${decimal}'::decimal(38,10) as amount, '${time}'::timestamp_ns as seen`);
  await expect(panel).toContainText('decimal(38,10)');
  await expect(panel.getByText(decimal, { exact: true })).toBeVisible();
  await viewer.press('ArrowRight');
  await expect(panel.getByText(time, { exact: true })).toBeVisible();
});

test('null, the empty string and white space look different', async ({ viewer }) => {
  const panel = await inspect(viewer, `select unnest([null, '', ' ' || chr(9), 'a' || chr(0) || 'b ']) as s`);
  const marks = () => panel.locator('[data-marks]').evaluateAll((all) => all.map((mark) => mark.dataset.marks));
  await expect(panel.getByText('null', { exact: true })).toHaveCSS('font-style', 'italic');
  await viewer.press('ArrowDown');
  await expect(panel).toContainText('empty string');
  await viewer.press('ArrowDown');
  await expect.poll(marks).toEqual(['·→']);
  await viewer.press('ArrowDown');
  await expect.poll(marks).toEqual(['\\x00', '·']);
});

test('a value is copied where there is no Clipboard API, as on an insecure origin', async ({ viewer, page }) => {
  const panel = await inspect(viewer, `select 'żółw' as word`);
  await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true }));
  await panel.getByRole('button', { name: /^Copy/ }).first().click();
  await expect(panel).toContainText('Copied');
  await page.evaluate(() => Reflect.deleteProperty(navigator, 'clipboard'));
  await expectClipboard(page).toBe('żółw');
});

test('a tree is walked by keyboard, and gives the path and JSON of a node', async ({ viewer, page }) => {
  const panel = await inspect(viewer, EVENTS, 1);
  await panel.getByRole('tree').press('t');
  await viewer.press('ArrowRight', 'ArrowRight');
  await expect(currentNode(panel)).toHaveText('id 9007199254740993 int64');
  await viewer.press('ArrowDown', 'Enter', 'ArrowDown');
  await button(panel, 'Copy path').click();
  await expectClipboard(page).toBe(`event."the user".tags['en']`);

  await panel.getByRole('tree').press('End');
  await viewer.press('*', 'Control+c');
  await expectClipboard(page).toBe('[\n  {\n    "qty": 1.50\n  },\n  null\n]');
  await viewer.press('ArrowDown', 'ArrowDown');
  await expect(currentNode(panel)).toHaveText('qty 1.50 decimal(3,2)');
  await viewer.press('ArrowLeft', 'ArrowLeft');
  await expect(currentNode(panel)).toHaveText('[0] {qty: 1.50} struct');
  await button(panel, 'Collapse all').click();
  await expect(panel.getByRole('treeitem')).toHaveCount(4);
});

test('any of 100,000 items can be reached, and few are drawn', async ({ viewer }) => {
  const panel = await inspect(viewer, 'select list({a: i, b: -i, c: 0} order by i) as items from range(100000) t(i)');
  await panel.getByRole('tree').pressSequentially('54321');
  await expect(currentNode(panel)).toContainText('[54321] {a: 54321, b: -54321');
  await button(panel, 'Expand all').click();
  await expect(panel.getByRole('tree')).toHaveAttribute('aria-busy', 'false');
  await panel.getByRole('tree').press('End');
  await expect(panel.getByText('items[99999].c')).toBeVisible();
  await expect(currentNode(panel)).toBeInViewport({ ratio: 0.9 });
  expect(await panel.getByRole('treeitem').count()).toBeLessThan(60);
});

test('a string of JSON is a tree with every digit, or says why it is not', async ({ viewer }) => {
  const texts = [`'{"id": 9007199254740993, "tags": [1.50]}'`, `'{"id": 1,}'`, `'[INFO] done [ok]'`];
  const panel = await inspect(viewer, `select unnest([${texts}]) as body`);
  await panel.getByRole('radio', { name: 'Tree' }).click();
  await button(panel, 'Expand all').click();
  await expect(panel.getByRole('treeitem')).toHaveText([/^body/, 'id 9007199254740993 int64', /^tags/, /^\[0\] 1.50/]);
  await panel.getByRole('tree').press('End');
  await expect(panel.getByText('body.tags[0]')).toBeVisible();
  await expect(button(panel, 'Make it a column')).toHaveCount(0);
  await viewer.grid.press('ArrowDown');
  await expect(panel.getByRole('alert')).toContainText('a key in double quotes is expected at character 10');
  await viewer.press('ArrowDown');
  await expect(panel.getByRole('radio')).toHaveText(['Text', 'Hex']);
});

test('a vector shows its dimension, norm and first values', async ({ viewer }) => {
  const panel = await inspect(viewer, 'select list_resize([3, -4], 768, 0)::float[] as embedding');
  await expect(viewer.cell(0, 0)).toHaveText(/^768d · norm 5.000 · \[3, -4, 0, /);
  await expect(panel).toContainText('768 dimensions · norm 5.000000');
  await expect(panel.getByRole('treeitem').nth(2)).toHaveText('[1] -4 float32');
});

test('a 50 MB string is paged to its end, and saved whole', async ({ viewer, page }) => {
  const panel = await inspect(viewer, `select 'start' || repeat('€ euro ', 5555555) || 'end' as book`);
  const text = panel.getByRole('region', { name: 'Text' });
  await expect(text).toHaveText(/^start€ euro/);
  // This page starts in the middle of a euro sign.
  await panel.getByRole('textbox', { name: 'Page' }).fill('4');
  await viewer.press('Enter');
  await expect(text).toHaveText(/^€[ €euro]+$/);
  await button(panel, 'Last page').click();
  await expect(text).toHaveText(/euro end$/);

  const download = page.waitForEvent('download');
  await button(panel, 'Save as a file').click();
  const saved = readFileSync(await (await download).path());
  expect(saved.equals(Buffer.from(`start${'€ euro '.repeat(5555555)}end`))).toBe(true);
});

test('bytes are a picture if they are one, and otherwise text or hex', async ({ viewer, page }) => {
  const png = await page.screenshot({ clip: { x: 0, y: 0, width: 30, height: 20 } });
  const images = [png, png.subarray(0, 20), Buffer.from('<svg onload="x"/>')];
  const panel = await inspect(
    viewer,
    `select {bytes: unhex(b), path: 'a.png'} as image, unhex(b) as raw
    from unnest([${images.map((bytes) => `'${bytes.toString('hex')}'`)}]) t(b)`,
  );
  await expect(panel.getByRole('img', { name: 'a.png' })).toHaveJSProperty('naturalWidth', 30);
  await expect(panel).toContainText('PNG · 30 × 20');
  await viewer.press('ArrowRight', 'ArrowDown');
  await expect(panel).toContainText('cannot be drawn');
  await viewer.press('ArrowDown');
  await expect(panel.getByRole('region', { name: 'Text' })).toHaveText('<svg onload="x"/>');
  await panel.getByRole('radio', { name: 'Hex' }).click();
  await expect(panel.getByRole('region', { name: 'Hex dump' })).toContainText('3c 73 76 67 20 6f 6e 6c');
  await expect(panel.getByRole('img')).toHaveCount(0);
});

test('the Row tab keeps what is open from row to row, and reads messages as a transcript', async ({ viewer, page }) => {
  const panel = await inspect(viewer, EVENTS);
  await showRow(page);
  await expect(panel.getByRole('listitem')).toHaveText(['userIs <b>0</b> even?', 'assistanttrue']);
  await button(panel, 'Whole value of event').click();
  await panel.getByRole('treeitem', { name: 'the user' }).click();
  const tree = await panel.getByRole('tree').elementHandle();

  await viewer.grid.press('ArrowDown');
  await expect(panel.getByRole('treeitem', { name: 'id 9007199254740994 int64' })).toBeVisible();
  await expect(panel.getByRole('listitem')).toHaveText(['userIs <b>1</b> even?', 'assistantfalse']);
  expect(await tree.evaluate((element) => element.isConnected)).toBe(true);

  await button(panel, 'chat').click();
  await expect(viewer.cell(1, 2)).toHaveAttribute('aria-selected', 'true');
});

test('the Row tab draws few of 5,000 fields, and reaches any', async ({ viewer, page }) => {
  const panel = await inspect(viewer, `select ${Array.from({ length: 5000 }, (_, at) => `${at * 7} as c${at}`)}`);
  await showRow(page);
  await viewer.grid.press('Control+End');
  await expect(panel.getByText('34993', { exact: true })).toBeInViewport();
  expect(await panel.getByRole('button').count()).toBeLessThan(80);
  await panel.getByRole('searchbox').fill('C2500');
  await expect(panel.getByRole('button')).toHaveText(['c2500']);
  await expect(panel.getByText('17500', { exact: true })).toBeVisible();
});

test('a damaged column fails alone in the Row tab', async ({ viewer, page }) => {
  const path = await parquetFile('damaged.parquet', `select 'fine' as good, i as bad from range(100) t(i)`);
  await damageColumn(path, 'bad');
  await viewer.open(path);
  await viewer.cell(0, 0).click();
  await showRow(page);
  const panel = page.locator('.inspector');
  await expect(panel.getByRole('alert')).toContainText('column `bad`');
  await expect(panel.getByText('fine', { exact: true })).toBeVisible();
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the inspector passes axe in the ${colorScheme} scheme`, async ({ viewer, page }) => {
    await page.emulateMedia({ colorScheme });
    const panel = await inspect(viewer, EVENTS);
    await showRow(page);
    await button(panel, 'Whole value of event').click();
    await panel.getByRole('treeitem', { name: 'kind' }).click();
    await expectAccessible(page);
  });
}
