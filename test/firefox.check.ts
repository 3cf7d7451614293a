// The main path in Firefox, on the built site. Playwright cannot drive Debian's build; Puppeteer can.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { preview } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { duckdbParquet } from './duckdb.ts';

const ROWS = 1_000_000;
const folder = mkdtempSync(join(tmpdir(), 'marquetry-firefox-'));
let [server, browser, page] = [];

beforeAll(async () => {
  server = await preview({ logLevel: 'error', preview: { host: '127.0.0.1' } });
  browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
    extraPrefsFirefox: { 'browser.download.folderList': 2, 'browser.download.dir': folder },
  });
  page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 720 });
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(folder, { recursive: true });
});

const shown = (selector) =>
  expect.poll(() => page.evaluate((s) => document.querySelector(s)?.textContent, selector), { timeout: 30_000 });
const cell = (row, column) => `[aria-rowindex="${row + 2}"] [aria-colindex="${column + 2}"]`;
const click = (text, within = 'button') => page.locator(`${within}::-p-text(${text})`).click();

test('a file is opened, scrolled, inspected, filtered, sorted, charted and exported', async () => {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  const select = `select range as id, 9007199254740993 + range as big, md5(range::varchar) as hash,
    {kind: range % 7}::variant as event from range(${ROWS})`;
  const path = join(folder, 'rows.parquet');
  writeFileSync(path, await duckdbParquet(select, 'compression zstd'));
  await page.goto(server.resolvedUrls.local[0]);
  await (await page.waitForSelector('input[type=file]')).uploadFile(path);
  await shown(cell(0, 1)).toBe('9007199254740993');

  await page.click(cell(0, 0));
  await page.keyboard.down('Control');
  await page.keyboard.press('End');
  await page.keyboard.up('Control');
  await shown(cell(ROWS - 1, 0)).toBe(String(ROWS - 1));
  await shown('[role=tree]').toContain('kind');

  await page.keyboard.press('/');
  await page.keyboard.type("event.kind = 3 and id < 20 or hash = 'none'");
  await page.keyboard.press('Enter');
  await shown(cell(2, 0)).toBe('17');
  await page.click(cell(0, 0));
  await page.keyboard.type('ss');
  await shown(cell(0, 0)).toBe('17');
  await page.waitForSelector('[role=columnheader] .chart');

  await click('Export');
  await click('CSV', '[role=dialog] label');
  await click('Download', '[role=dialog] button');
  const csv = () =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.csv'))
      .map((name) => readFileSync(join(folder, name), 'utf8'));
  await expect.poll(() => csv()[0]?.match(/^\d+/gm), { timeout: 30_000 }).toEqual(['17', '10', '3']);
  expect(errors).toEqual([]);
});
