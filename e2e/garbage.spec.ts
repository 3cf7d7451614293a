import { expect } from '@playwright/test';
import { findChromium } from './support/chromium.ts';
import { parquetFile } from './support/files.ts';
import { test } from './support/viewer.ts';

test.use({ launchOptions: { executablePath: findChromium(), args: ['--js-flags=--expose-gc'] } });

test('a scan of a large file ends although garbage is collected during its reads', async ({ page, viewer }) => {
  const collect = (worker) => worker.evaluate('setInterval(() => gc({ type: "major", execution: "async" }), 1)');
  page.on('worker', (worker) => collect(worker).catch(() => {}));
  await Promise.all(page.workers().map(collect));
  const select = 'select range as id, md5(range::varchar) as hash from range(300000)';
  await viewer.open(await parquetFile('data.parquet', select));
  await viewer.applyFilter('len(hash) = 32');
  await expect(page.getByRole('status', { name: 'Matches' })).toHaveText('300,000 rows');
});
