import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import { tableFromIPC } from 'apache-arrow';
import { expectAccessible } from './support/axe.ts';
import { downloadBy } from './support/download.ts';
import { damageColumn, fileOf, parquetFile, query } from './support/files.ts';
import { test } from './support/hosts.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const TRIPS = `select 9007199254740993 + range as id, (range * 7919 % 1000 / 100)::decimal(9, 2) as fare,
  ['cash', 'card', '=1+1'][range % 3 + 1] as payment, make_timestamp_ns(1700000000000000001 + range) as pickup,
  {x: range::int, y: (range % 7)::int} as spot, {name: 'n' || range, n: range} as rider from range(150000)`;

const dialogOf = (page: Page): Locator => page.getByRole('dialog', { name: 'Export this view' });
const clipboardOf = (page: Page): Promise<string> => page.evaluate(() => navigator.clipboard.readText());

async function openDialog(page: Page, format?: string): Promise<Locator> {
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  if (format) await dialogOf(page).getByRole('radio', { name: format }).check();
  return dialogOf(page);
}

/** Presses Download, and gives the path of what comes. */
async function download(page: Page): Promise<string> {
  const path = await downloadBy(dialogOf(page).getByRole('button', { name: 'Download' }));
  await expect(dialogOf(page)).toBeHidden();
  return path;
}

async function copySql(page: Page): Promise<string> {
  const dialog = await openDialog(page);
  await dialog.getByRole('tab', { name: 'SQL' }).click();
  await dialog.getByRole('button', { name: 'Copy as SQL' }).click();
  await expect(dialog.getByRole('button', { name: 'Copied' })).toBeVisible();
  return clipboardOf(page);
}

async function queryIn(folder: string, sql: string): Promise<unknown[]> {
  await query(`set file_search_path = '${folder}'`);
  return query(sql);
}

const storedFiles = (page: Page): Promise<string[]> =>
  page.evaluate(async () => {
    const root = await navigator.storage.getDirectory();
    return Array.fromAsync((await root.getDirectoryHandle('marquetry-exports', { create: true })).keys());
  });

test('the dialog says that only duplicates are exported', async ({ page, viewer }) => {
  await viewer.open(await parquetFile('ids.parquet', 'select range % 8 as id, range as n from range(10)'));
  await viewer.chooseInMenu('id', 'Find duplicates');
  const dialog = await openDialog(page);
  await expect(dialog.getByRole('term')).toHaveText(['Size', 'Duplicates']);
  await expect(dialog.getByRole('definition')).toHaveText([/^4 of 10 rows/, 'id']);
});

test('Parquet has the compression and the row groups that are chosen', async ({ page, viewer }) => {
  await viewer.open(await parquetFile('ids.parquet', 'from range(2500)'));
  const dialog = await openDialog(page);
  const rows = dialog.getByLabel('Rows in a row group');
  await rows.fill('1.5');
  await expect(dialog.getByRole('alert')).toContainText('whole number');
  await expect(dialog.getByRole('button', { name: 'Download' })).toBeDisabled();
  await rows.fill('1,000');
  await dialog.getByRole('radio', { name: 'Snappy' }).check();
  const chunks = await query(
    `select compression, num_values::int as n from parquet_metadata('${await download(page)}')`,
  );
  expect(chunks).toEqual([1000, 1000, 500].map((n) => ({ compression: 'SNAPPY', n })));
});

test('a filtered, sorted view leaves whole in each format, and as SQL', async ({ page, viewer }) => {
  const path = await parquetFile('trips.parquet', TRIPS);
  await viewer.open(path);
  await viewer.chooseInMenu('rider', 'Hide');
  await viewer.chooseInMenu('payment', 'Pin');
  await viewer.applyFilter("payment <> 'card' and spot.y = 3");
  await viewer.chooseInMenu('fare', 'Sort descending');
  const view = `select payment, id, fare, pickup, spot from '${path}'
    where payment <> 'card' and spot.y = 3 order by fare desc, id`;
  const expected = await query(view);
  expect(expected.length).toBeGreaterThan(10_000);

  await expect(await openDialog(page)).toContainText(`${expected.length.toLocaleString('en-US')} of 150,000 rows`);
  const parquet = await download(page);
  expect(parquet).toMatch(/trips-export\.parquet$/);
  expect(await query(`from '${parquet}'`)).toEqual(expected);

  const types =
    "{payment: 'varchar', id: 'bigint', fare: 'decimal(9, 2)', pickup: 'timestamp_ns', spot: 'struct(x int, y int)'}";
  await openDialog(page, 'JSON Lines');
  expect(await query(`from read_json('${await download(page)}', columns = ${types})`)).toEqual(expected);

  await openDialog(page, 'Arrow');
  const arrow = tableFromIPC(readFileSync(await download(page)));
  expect([...arrow.getChild('id')].map(String)).toEqual(expected.map(({ id }) => id));

  await openDialog(page, 'CSV');
  const payments = (csv) => query(`select distinct payment from '${csv}' order by 1`);
  expect(await payments(await download(page))).toEqual([{ payment: "'=1+1" }, { payment: 'cash' }]);
  const guarded = expected.filter(({ payment }) => payment === '=1+1').length.toLocaleString('en-US');
  await expect(page.getByText(`An apostrophe was put before the text of ${guarded} cells`)).toBeVisible();
  await (await openDialog(page, 'CSV')).getByRole('checkbox', { name: 'Byte order mark' }).check();
  expect(readFileSync(await download(page), 'utf8')).toMatch(/^\ufeffpayment,id,/);
  await (await openDialog(page, 'CSV')).getByRole('checkbox', { name: 'Raw text' }).check();
  expect(await query(`from read_csv('${await download(page)}', header = true, columns = ${types})`)).toEqual(expected);

  expect(await queryIn(dirname(path), await copySql(page))).toEqual(expected);
  await expectAccessible(page);
  await page.getByRole('radio', { name: 'Spark' }).check();
  await expect(page.getByRole('textbox', { name: 'Query' })).toHaveValue(/from parquet\.`trips\.parquet`/);
});

test('JSON Lines leaves as shredded Variants, or by a schema of the user', async ({ page, viewer }) => {
  const records = Array.from({ length: 3000 }, (_, n) => ({
    n,
    user: { name: `u${n}` },
    ...(n === 2999 && { rare: 1 }),
  }));
  await viewer.open(fileOf('events.jsonl', records.map((record) => JSON.stringify(record)).join('\n')));
  async function expectShredded(leaves: string[]): Promise<void> {
    const path = await download(page);
    const rows = await query(`select columns(*)::json from '${path}'`);
    expect(rows.map((row) => Object.values(row).map((text) => JSON.parse(text)))).toEqual(
      records.map((each) => [each]),
    );
    const typed = await query(
      `select path_in_schema as path from parquet_metadata('${path}') where path like '%typed_value'`,
    );
    expect(typed.map(({ path }) => path.replaceAll(', typed_value', ''))).toEqual(leaves);
  }
  const schema = page.getByRole('textbox', { name: 'Shredding schema' });
  async function openAsVariant(): Promise<Locator> {
    await (await openDialog(page)).getByRole('radio', { name: 'Variant' }).check();
    return dialogOf(page);
  }
  await openAsVariant();
  await expectShredded(['record, n', 'record, user, name']);

  const dialog = await openAsVariant();
  await expect(schema).toHaveValue(/name: string/);
  await schema.fill('{rare: number}');
  await expect(dialog.getByRole('alert')).toContainText('has number at line 1, column 8');
  await expect(dialog.getByRole('button', { name: 'Download' })).toBeDisabled();
  await expectAccessible(page);
  await schema.fill('{rare: int64}');
  await expectShredded(['record, rare']);

  await (await openAsVariant()).getByRole('checkbox', { name: 'Store Variant fields as columns' }).uncheck();
  await expectShredded([]);

  await viewer.chooseInMenu('whole row', 'Hide');
  await openDialog(page);
  const paths = await download(page);
  expect(await query(`select sum(n)::int as sum from '${paths}'`)).toEqual([{ sum: (2999 * 3000) / 2 }]);
});

test('Lance packs the marked structs, and names the field that it cannot pack', async ({ page, viewer }) => {
  await viewer.open(await parquetFile('trips.parquet', `select *, map {'a': 1} as tags from (${TRIPS}) limit 500`));
  const dialog = await openDialog(page, 'Lance');
  const struct = (name) => dialog.getByRole('checkbox', { name, exact: true });
  await expect(dialog.getByRole('status')).toContainText('tags is written as a list of keys and values');
  await struct('rider').check();
  await expect(dialog.getByRole('alert')).toContainText('cannot pack rider: its field name');
  await expect(dialog.getByRole('button', { name: 'Download' })).toBeDisabled();
  await expectAccessible(page);
  await struct('rider').uncheck();
  await struct('spot').check();
  const packed = await download(page);
  expect(readFileSync(packed, 'latin1')).toContain('packed');

  await viewer.open(packed);
  await expect(viewer.cell(9, 4)).toHaveText('{x: 9, y: 2}');
  await openDialog(page, 'Lance');
  await expect(struct('spot')).toBeChecked();
  await struct('spot').uncheck();
  expect(readFileSync(await download(page), 'latin1')).not.toContain('packed');

  await (await openDialog(page)).getByRole('tab', { name: 'SQL' }).click();
  await expect(dialog.getByRole('alert')).toContainText('cannot read Lance');
});

test('a folder leaves with its file column only if that is shown, and its SQL finds the same files', async ({
  page,
  viewer,
}) => {
  const parent = dirname(fileOf('note', ''));
  const folder = join(parent, 'sales');
  mkdirSync(folder);
  await query(
    `copy (select range as id, range % 12 as month from range(120)) to '${folder}' (format parquet, partition_by month)`,
  );
  await viewer.open(folder);
  await openDialog(page);
  const rows = await query(`from '${await download(page)}'`);
  expect(rows[20]).toEqual({ id: '2', month: '2', _file: 'sales/month=2/data_0.parquet' });
  const found = await queryIn(parent, await copySql(page));
  expect(found.map((row) => ({ ...row, _file: row._file.slice(parent.length + 1) }))).toEqual(rows);
  await viewer.press('Escape');
  await viewer.chooseInMenu('_file', 'Hide');
  await openDialog(page, 'CSV');
  expect(readFileSync(await download(page), 'utf8')).toMatch(/^id,month\r\n0,0\r\n12,0\r\n/);
});

test('an export that is cancelled, fails or loses its file leaves nothing behind', async ({ page, viewer }) => {
  let downloads = 0;
  page.on('download', () => downloads++);
  await viewer.open('e2e/fixtures/billion.parquet');
  const dialog = await openDialog(page, 'CSV');
  async function start(): Promise<void> {
    await dialog.getByRole('button', { name: 'Download' }).press('Enter');
    await expect(dialog).toContainText('rows written');
    expect(await storedFiles(page)).toHaveLength(1);
  }
  await start();
  await viewer.press('Enter');
  await expect(dialog.getByRole('button', { name: 'Download' })).toBeFocused();
  await expect.poll(() => storedFiles(page)).toEqual([]);

  await start();
  await viewer.press('Escape');
  await expect(page.getByRole('button', { name: 'Cancel: Exporting' })).toBeVisible();
  const damaged = await parquetFile('trips.parquet', TRIPS);
  await damageColumn(damaged, 'fare', 1);
  await viewer.closeTab('billion.parquet');
  await viewer.open(damaged);
  await expect.poll(() => storedFiles(page)).toEqual([]);

  await (await openDialog(page, 'CSV')).getByRole('button', { name: 'Download' }).click();
  await expect(dialog.getByRole('alert')).toContainText('column fare, row group 1');
  await expect.poll(() => storedFiles(page)).toEqual([]);
  await viewer.press('Escape');

  await viewer.open(fileOf('bad.jsonl', '{"a": 1}\n{"a": oops}\n{"a": 3}\n'));
  await viewer.chooseInMenu('whole row', 'Hide');
  await (await openDialog(page, 'CSV')).getByRole('button', { name: 'Download' }).click();
  await expect(dialog.getByRole('alert')).toContainText('line 2');
  expect(downloads).toBe(0);
});

test('a finished export is cleared from storage, by its own tab or by a later one', async ({ page, viewer }) => {
  const path = await parquetFile('trips.parquet', `${TRIPS} limit 5`);
  async function visit(): Promise<void> {
    await page.goto('./');
    await page.getByRole('button', { name: 'Choose a file' }).waitFor();
    await viewer.open(path);
  }
  await page.clock.install();
  for (const isLeft of [false, true]) {
    await visit();
    await openDialog(page);
    await download(page);
    expect(await storedFiles(page)).toHaveLength(1);
    if (isLeft) await page.goto('about:blank');
    await page.clock.fastForward('16:00');
    if (isLeft) await visit();
    await expect.poll(() => storedFiles(page)).toEqual([]);
    await page.clock.setSystemTime(Date.now());
  }
});

test('full storage is named as the cause, and an export works where there is none', async ({ page, viewer }) => {
  const path = await parquetFile('trips.parquet', TRIPS);
  await viewer.open(path);
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize: 8e6 });
  const dialog = await openDialog(page, 'CSV');
  await dialog.getByRole('button', { name: 'Download' }).click();
  await expect(dialog.getByRole('alert')).toContainText('storage was full');
  await expect.poll(() => storedFiles(page)).toEqual([]);

  // As in a private window of Firefox.
  for (const worker of page.workers()) await worker.evaluate(() => void delete StorageManager.prototype.getDirectory);
  const totals = (file) => query(`select count(*) as rows, sum(id) as ids from '${file}'`);
  expect(await totals(await download(page))).toEqual(await totals(path));
});

test('a file on another host is exported, and its SQL has its address', async ({ page, viewer, startHost }) => {
  const path = await parquetFile('trips.parquet', `${TRIPS} limit 2000`);
  const url = (await startHost({ 'trips.parquet': readFileSync(path) })).url('trips.parquet');
  await viewer.openUrl(url);
  await openDialog(page);
  expect(await query(`from '${await download(page)}'`)).toEqual(await query(`from '${path}'`));
  expect(await copySql(page)).toBe(`select *\nfrom read_parquet('${url}')`);
});

test('a selection is copied whole and exact, as text or JSON, and runs as no formula', async ({ page, viewer }) => {
  const long = 'x'.repeat(50_000);
  await viewer.open(
    await parquetFile(
      'cells.parquet',
      `select 9007199254740993 + range as id, -1.50 as "=n", ['@SUM(A1)', e'a\\tb', '${long}', null][range + 1] as note from range(1000)`,
    ),
  );
  async function copied(keys: string): Promise<string> {
    await page.evaluate(() => navigator.clipboard.writeText(''));
    await viewer.press(keys);
    await expect.poll(() => clipboardOf(page)).not.toBe('');
    return clipboardOf(page);
  }
  await viewer.cell(0, 0).click();
  await viewer.cell(3, 2).click({ modifiers: ['Shift'] });
  const notes = ["'@SUM(A1)", '"a\tb"', long, ''];
  const text = notes.map((note, row) => `${9007199254740993n + BigInt(row)}\t-1.50\t${note}`).join('\n');
  expect(await copied('Control+c')).toBe(text);
  await expect(page.getByText('Copied 12 cells. An apostrophe was put before the text of 1 cell,')).toBeVisible();
  expect(await copied('Control+Shift+c')).toBe(`id\t'=n\tnote\n${text}`);
  const json = await copied('Control+Alt+c');
  expect(json).toContain('{"id":9007199254740993,"=n":-1.50,"note":"@SUM(A1)"}');
  expect(JSON.parse(json).map(({ note }) => note)).toEqual(['@SUM(A1)', 'a\tb', long, null]);
  await viewer.cell(0, 2).click();
  expect(await copied('Control+c')).toBe('@SUM(A1)');

  await viewer.chooseInMenu('id', 'Sort descending');
  await expect(viewer.cell(0, 0)).toHaveText('9007199254741992');
  await viewer.cell(0, 0).click();
  await viewer.press('Control+Space');
  const ids = await query('select 9007199254740993 + range as id from range(1000) order by id desc');
  expect((await copied('Control+c')).split('\n')).toEqual(ids.map(({ id }) => id));
});

test('a long export, whose buffers a helper thread prepares, holds every value', async ({ page, viewer }) => {
  const select = `select range as id, hash(range) as code, repeat(md5(range::varchar), 1 + range % 3) as text`;
  const path = await parquetFile('long.parquet', `${select} from range(1000000)`);
  await viewer.open(path);
  // The engine's workers all start from one address, and the helper from another.
  const addresses = new Set([page.workers()[0].url()]);
  page.on('worker', (worker) => addresses.add(worker.url()));
  await openDialog(page, 'Parquet');
  const exported = await download(page);
  expect(addresses.size > 1).toBe(await page.evaluate(() => navigator.hardwareConcurrency > 1));
  const digest = (file: string): Promise<unknown> => query(`select count(*), sum(hash(id, code, text)) from '${file}'`);
  expect(await digest(exported)).toEqual(await digest(path));
});
