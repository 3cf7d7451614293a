import { expect } from '@playwright/test';
import { parquetFile } from './support/files.ts';
import { test } from './support/viewer.ts';

const ROWS = `select 'row ' || range as label from range(50000)`;

for (const codec of ['snappy', 'gzip', 'zstd', 'lz4_raw', 'brotli']) {
  test(`a ${codec} file is read, and only Brotli loads more code`, async ({ viewer, context }) => {
    const requests: string[] = [];
    context.on('request', (request) => requests.push(request.url()));
    await viewer.open(await parquetFile('packed.parquet', ROWS, `compression ${codec}`));
    await viewer.goToRow(49_999);
    await expect(viewer.cell(49_999, 0)).toHaveText('row 49999');
    expect(requests.some((url) => url.includes('brotli'))).toBe(codec === 'brotli');
  });
}
