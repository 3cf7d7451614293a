// What only a browser shows of remote files: CORS, cookies and redirects between origins.

import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Host, type Quirks } from '../test/hosts/host.ts';
import { parquetFile } from './support/files.ts';
import { Viewer } from './support/viewer.ts';

const LAST_ROW = 59_999;

let host: Host;
test.afterEach(() => host.close());

async function fileOf(word: string): Promise<Uint8Array> {
  const select = `select '${word} ' || n as text, md5('${word}' || n) as filler from range(${LAST_ROW + 1}) t(n)`;
  return readFileSync(await parquetFile('a.parquet', select, 'row_group_size 10000'));
}

async function openOn(page, quirks: Quirks): Promise<Viewer> {
  host = await Host.start({ 'a.parquet': await fileOf('row') }, quirks);
  await page.goto(`./?url=${encodeURIComponent(host.url('a.parquet').href)}`);
  return new Viewer(page);
}

const HOSTS: Record<string, Quirks> = {
  'refuses HEAD': { signature: 'X-Amz-Signature=a%2Fb' },
  'hides Content-Range and refuses preflights': { cors: 'bare' },
  'shows no validator': { cors: 'bare', omits: ['Last-Modified'] },
  'ignores ranges': { ignoresRanges: true },
  'answers 429 at first': { faults: [429, undefined, 429] },
  'redirects to an address that expires': { redirects: true },
};

for (const [behaviour, quirks] of Object.entries(HOSTS)) {
  test(`a host that ${behaviour} is read to the last row, and gets no cookie or referrer`, async ({
    page,
    context,
  }) => {
    // Cookies take no notice of ports, so this one is the host's too.
    await context.addCookies([{ name: 'session', value: '1', domain: '127.0.0.1', path: '/' }]);
    const viewer = await openOn(page, quirks);
    await expect(viewer.cell(0, 0)).toHaveText('row 0');
    host.expireRedirects();
    await viewer.goToRow(LAST_ROW);
    await expect(viewer.cell(LAST_ROW, 0)).toHaveText(`row ${LAST_ROW}`);
    expect(
      host.requests.filter(({ method, headers }) => method !== 'GET' || headers.cookie || headers.referer),
    ).toEqual([]);
    if (quirks.ignoresRanges) expect(host.requests).toHaveLength(1);
  });
}

test('a replaced file is reported, and none of its rows show', async ({ page }) => {
  const replacement = await fileOf('new');
  const viewer = await openOn(page, { cors: 'bare' });
  await expect(viewer.cell(0, 0)).toHaveText('row 0');
  host.files.set('a.parquet', replacement);
  await viewer.goToRow(40_000);
  await expect(page.getByRole('alert').first()).toContainText('has changed on the server');
  await expect(viewer.grid).not.toContainText('new 4');
});

test('a host without CORS is told the headers that it needs, and one that is down is not', async ({ page }) => {
  await openOn(page, { cors: 'none' });
  await expect(page.getByRole('alert')).toContainText(`Access-Control-Allow-Origin: ${new URL(page.url()).origin}`);
  host.quirks.faults = Array(100).fill('reset');
  await page.goto(`./?url=${host.url('b.parquet')}`);
  await expect(page.getByRole('alert')).toContainText('could not be reached');
});
