import { expect, type Locator } from '@playwright/test';
import { expectAccessible } from './support/axe.ts';
import { damageColumn, fileOf, parquetFile, query } from './support/files.ts';
import { test, type Viewer } from './support/viewer.ts';

const TRIPS = `
  select n as id, (n * 7919 % 1000) / 10 as fare, ['cash', 'card', null][n % 3 + 1] as payment,
    {'city': 'Town ' || n % 500, 'zip': n % 90} as place, 'note ' || md5(n::varchar) as note
  from range(400000) as rows(n)`;

const trips = (): Promise<string> => parquetFile('trips.parquet', TRIPS, 'row_group_size 40960');

const matchesOf = ({ page }: Viewer): Locator => page.getByRole('status', { name: 'Matches' });
const numberText = (number: unknown): string => Number(number).toLocaleString('en');

/** The grid has just the rows that DuckDB finds, under their own numbers. The file's first column is `id`. */
async function expectRows(viewer: Viewer, path: string, where: string): Promise<void> {
  const [found] = await query(`select count(*) as count, min(id, 8) as ids from '${path}' where ${where}`);
  const [count, ids] = [Number(found.count), found.ids as string[]];
  await expect(matchesOf(viewer)).toHaveText(`${numberText(count)} row${count === 1 ? '' : 's'}`);
  await expect(viewer.grid).toHaveAttribute('aria-rowcount', String(count + 1));
  for (const [row, id] of ids.entries()) {
    await expect(viewer.row(row).getByRole('rowheader')).toHaveText(numberText(id));
    await expect(viewer.cell(row, 0)).toHaveText(String(id));
  }
}

test('a filter and a search cover the whole file, and Back undoes each', async ({ viewer, page }) => {
  const path = await trips();
  const where = `payment = 'cash' and fare > 90.5 or place.city = 'Town 7'`;
  await viewer.open(path);
  await viewer.applyFilter(where);
  await expectRows(viewer, path, where);

  const [{ last }] = await query(`select max(id) as last from '${path}' where ${where}`);
  await viewer.goToRow(1);
  await expect(page.getByRole('alert')).toHaveText('Row 1 is not among the rows shown.');
  await viewer.goToRow(String(last));
  await expect(viewer.focusedCell).toHaveText(String(last));
  await viewer.press('Escape', 'Control+f');
  await page.keyboard.type('TOWN 49');
  await viewer.press('Enter');
  await expectRows(viewer, path, `(${where}) and place.city like 'Town 49%'`);
  await expect(page).toHaveURL(/search=/);

  await page.getByRole('button', { name: 'Clear the filter' }).click();
  await expect(page).not.toHaveURL(/filter=/);
  await expectRows(viewer, path, `place.city like 'Town 49%'`);
  await page.goBack();
  await expect(viewer.filter).toHaveValue(where);
  await expectRows(viewer, path, `(${where}) and place.city like 'Town 49%'`);

  await viewer.applyFilter('fare > 1000');
  await expect(page.getByRole('heading', { name: 'No rows match' })).toBeVisible();
  await expectAccessible(viewer.page);
  await page.getByRole('button', { name: 'Show all rows' }).click();
  await expect(viewer.grid).toHaveAttribute('aria-rowcount', '400001');
  await expect(viewer.cell(1, 0)).toHaveText('1');
});

test('names complete, a fault is placed, and the result tells what was skipped', async ({ viewer, page }) => {
  const path = await trips();
  await viewer.open(path);
  await viewer.press('/');
  await page.keyboard.type('place.');
  await expect(page.getByRole('option')).toHaveText([/^place\.city/, /^place\.zip/]);
  await viewer.press('ArrowDown', 'ArrowDown');
  await expectAccessible(viewer.page);
  await viewer.press('Enter');
  await page.keyboard.type(' = 3 and pay');
  await expect(page.getByRole('option')).toHaveText([/^payment/]);
  await viewer.press('Tab');
  await page.keyboard.type(` = 'cash' and fair > 3`);
  await expect(viewer.filter).toHaveValue(`place.zip = 3 and payment = 'cash' and fair > 3`);
  await viewer.press('Enter');
  await expect(page.getByRole('alert')).toHaveText(/no column fair, at position 40 .* Did you mean fare\?/);
  expect(await viewer.filter.evaluate((input: HTMLInputElement) => input.selectionStart)).toBe(39);
  await expect(viewer.grid).toHaveAttribute('aria-rowcount', '400001');

  await viewer.applyFilter('id = 123456');
  await expectRows(viewer, path, 'id = 123456');
  await expect(page.getByRole('alert')).toHaveCount(0);
  const [{ groups, rows }] = await query(`
    select count(*) as groups, sum(row_group_num_rows) as rows from parquet_metadata('${path}')
    where path_in_schema = 'id' and 123456 not between try_cast(stats_min_value as int) and try_cast(stats_max_value as int)`);
  await page.getByRole('button', { name: /^read / }).click();
  const skipped = page.getByRole('dialog').getByRole('row', { name: 'Statistics' }).getByRole('cell');
  await expect(skipped).toHaveText([String(groups), '–', numberText(rows)]);
  await expect(page.getByRole('dialog')).toContainText(`Rows tested ${numberText(400_000 - Number(rows))} of 400,000`);
  await expectAccessible(viewer.page);
});

test('a cell’s menu keeps or excludes exactly its value, of any type', async ({ viewer, page }) => {
  // Rows 0 and 2 are alike, and row 1 differs from them by as little as each type can.
  const pairs = [
    ['9007199254740993', '9007199254740992'],
    [`'12345678901234567890.123456789'::decimal(38, 9)`, `'12345678901234567890.123456788'::decimal(38, 9)`],
    [`'0.1'::float`, `'0.10000001'::float`],
    [`'2024-01-31 13:05:09.000000001'::timestamp_ns`, `'2024-01-31 13:05:09'::timestamp_ns`],
    [`'it''s' || chr(10) || repeat('x', 300)`, `'it''s' || chr(10) || repeat('x', 301)`],
    [`[1, null]`, `[1]`],
    ['null', '0'],
  ];
  const columns = pairs.map(([same, other], i) => `case when n = 1 then ${other} else ${same} end as c${i}`);
  // All columns fit beside the inspector.
  await page.setViewportSize({ width: 2060, height: 500 });
  await viewer.open(await parquetFile('types.parquet', `select ${columns} from range(3) as rows(n)`));
  const numbers = viewer.grid.getByRole('rowheader');
  for (const column of pairs.keys()) {
    await viewer.cell(2, column).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Keep this value' }).click();
    await expect(numbers).toHaveText(['0', '2']);
    await expect(viewer.row(1).locator('.focus')).toBeVisible();
    await page.getByRole('button', { name: 'Clear the filter' }).click();
    await expect(viewer.row(2).locator('.focus')).toBeVisible();

    await viewer.grid.press('Shift+F10');
    await expect(page.getByRole('menuitem', { name: 'Keep this value' })).toBeFocused();
    await viewer.press('ArrowDown', 'Enter');
    await expect(numbers).toHaveText(['1']);
    await expect(viewer.grid).toBeFocused();
    await page.getByRole('button', { name: 'Clear the filter' }).click();
    await expect(numbers).toHaveCount(3);
  }

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const clipboard = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
  await viewer.cell(0, 0).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Copy', exact: true }).click();
  await expect.poll(clipboard).toBe('9007199254740993');
  await expect(viewer.grid).toBeFocused();
  await viewer.press('ArrowDown', 'Control+c');
  await expect.poll(clipboard).toBe('9007199254740992');
});

test('in a Variant, a number, its text, a null and an absent key are kept apart', async ({ viewer, page }) => {
  const lines = ['{"id":0,"k":1}', '{"id":1,"k":"1"}', '{"id":2,"k":null}', '{"id":3}'];
  await viewer.open(fileOf('mixed.jsonl', lines.join('\n')));
  const numbers = viewer.grid.getByRole('rowheader');
  for (const row of lines.keys()) {
    const others = ['0', '1', '2', '3'].toSpliced(row, 1);
    for (const [item, kept] of [
      ['Keep this value', [String(row)]],
      ['Exclude this value', others],
    ] as const) {
      await viewer.cell(row, 1).click({ button: 'right' });
      await page.getByRole('menuitem', { name: item }).click();
      await expect(numbers).toHaveText(kept);
      await page.getByRole('button', { name: 'Clear the filter' }).click();
      await expect(numbers).toHaveCount(4);
    }
  }
});

test('matches can be scrolled while a billion rows are tested, and stay after a cancel', async ({ viewer, page }) => {
  await viewer.open('e2e/fixtures/billion.parquet');
  // No index helps to compare two paths.
  await viewer.applyFilter('n >= 1000 and n = n');
  await expect(viewer.cell(0, 0)).toHaveText('1000');
  await viewer.cell(0, 0).hover();
  await page.mouse.wheel(0, 28 * 5000);
  await expect(viewer.cell(5000, 0)).toHaveText('6000');
  await expect(matchesOf(viewer)).toHaveText(/rows so far$/);

  await page.getByRole('button', { name: 'Cancel: Filtering' }).click();
  await expect(matchesOf(viewer)).toHaveText(/rows, stopped at \d+%$/);
  const count = Number((await matchesOf(viewer).innerText()).split(' ')[0].replaceAll(',', ''));
  expect(await viewer.topRow()).toBe(5000);
  await viewer.grid.press('Control+End');
  await expect(viewer.focusedCell).toHaveText(String(count + 999));

  await page.getByRole('button', { name: 'Run again' }).click();
  await expect(matchesOf(viewer)).toHaveText(/so far$/);
  await viewer.applyFilter('n = 999999999');
  await expect(matchesOf(viewer)).toHaveText('1 row');
  await expect(viewer.cell(0, 0)).toHaveText('999999999');
  await expect(page.getByRole('button', { name: 'Cancel: Filtering' })).toHaveCount(0);
});

test('a filter that meets damage says so, and does not pass for complete', async ({ viewer, page }) => {
  const path = await trips();
  await damageColumn(path, 'note', 9);
  await viewer.open(path);
  await viewer.applyFilter(`note like '%ab%'`);
  await expect(page.getByRole('alert').first()).toHaveText(/column note, row group 9/);
  await expect(matchesOf(viewer)).toHaveText(/stopped at/);
});

test('a shortcut works with Caps Lock on', async ({ viewer }) => {
  await viewer.open(await parquetFile('ids.parquet', 'from range(3)'));
  await viewer.grid.dispatchEvent('keydown', { key: 'K', ctrlKey: true });
  await expect(viewer.page.locator('input:focus')).toHaveAccessibleName(/column/i);
});
