import { expect } from '@playwright/test';
import { parquetFile } from './support/files.ts';
import { boxOf, test } from './support/viewer.ts';

const EXACT = [
  ['9223372036854775807::bigint', '9223372036854775807'],
  ['(-9007199254740993)::bigint', '-9007199254740993'],
  ['18446744073709551615::ubigint', '18446744073709551615'],
  [`'-1234567890123456789012345678.0123456780'::decimal(38, 10)`, '-1234567890123456789012345678.0123456780'],
  ['0.1::float', '0.1'],
  ['0.1::double + 0.2::double', '0.30000000000000004'],
  [`'nan'::double`, 'NaN'],
  [`'2024-02-29 23:59:59.123456789'::timestamp_ns`, '2024-02-29 23:59:59.123456789'],
  [`'1969-12-31 23:59:59.999999'::timestamp`, '1969-12-31 23:59:59.999999'],
  [`'2024-06-01 12:00:00.000001+02'::timestamptz`, /^2024-06-01 10:00:00\.000001 ?(Z|UTC|\+00:00)$/],
  [`'12345-06-07'::date`, /^\+?0?12345-06-07$/],
  [`'01:02:03.000004'::time`, '01:02:03.000004'],
  [`'123e4567-e89b-12d3-a456-426614174000'::uuid`, '123e4567-e89b-12d3-a456-426614174000'],
  ['false', 'false'],
  [`'żółw 🐢'`, 'żółw 🐢'],
  [`'<b>bold</b>'`, '<b>bold</b>'],
  [`'\\x00\\xFF'::blob`, /00 ff$/],
  [`{id: 9007199254740993, tags: ['a', null]}`, '{id: 9007199254740993, tags: ["a", null]}'],
  [`map {'k': [1, 2]}`, '{"k": [1, 2]}'],
] as const;

test('values of every kind are shown exactly', async ({ viewer }) => {
  const columns = EXACT.map(([sql], index) => `${sql} as c${index}`);
  await viewer.open(await parquetFile('exact.parquet', `select ${columns.join(', ')}`));
  for (const [, text] of EXACT) {
    await viewer.press('ArrowRight');
    await expect(viewer.focusedCell).toHaveText(text);
  }
});

test('null, the empty string and white space all look different', async ({ viewer }) => {
  const texts = `[null, 'null', '', 'empty', ' ', '  ', chr(9), chr(10), chr(160), chr(8203), 'a', 'a ', ' a', 'a' || chr(0)]`;
  await viewer.open(await parquetFile('blank.parquet', `select unnest(${texts}) as text`));
  const looks = new Set<string>();
  for (const cell of await viewer.grid.getByRole('gridcell').all())
    looks.add((await cell.screenshot()).toString('hex'));
  expect(looks.size).toBe(14);
});

test('the preview of a new column marks the empty string too', async ({ page, viewer }) => {
  await viewer.open(await parquetFile('word.parquet', `select 'a' as word`));
  await page.getByRole('button', { name: 'Add column', exact: true }).click();
  await page.getByRole('dialog').getByRole('combobox').fill('substr(word, 2)');
  await expect(page.getByRole('dialog').getByRole('img', { name: 'empty string' })).toBeVisible();
});

test('a column widens so that larger numbers further down are not cut', async ({ viewer }) => {
  await viewer.open(await parquetFile('cubes.parquet', 'select i * i * i as n from range(100000) as rows(i)'));
  const before = await boxOf(viewer.header('n'));
  await viewer.press('Control+End');
  await expect(viewer.focusedCell).toHaveText('999970000299999');
  expect((await boxOf(viewer.header('n'))).width).toBeGreaterThan(before.width);
  const spareWidth = await viewer.focusedCell.evaluate((cell) => {
    const text = new Range();
    text.selectNodeContents(cell);
    const { paddingLeft, paddingRight } = getComputedStyle(cell);
    return cell.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - text.getBoundingClientRect().width;
  });
  expect(spareWidth).toBeGreaterThanOrEqual(0);
});

test('a column may be called __proto__, or have a dot in its name', async ({ viewer }) => {
  await viewer.open(await parquetFile('names.parquet', 'select 1 as "__proto__", 2 as "a.b", {b: 3} as a'));
  await expect(viewer.columnNames).toHaveText(['__proto__', 'a.b', 'a']);
  await expect(viewer.row(0).getByRole('gridcell')).toHaveText(['1', '2', '{b: 3}']);
});
