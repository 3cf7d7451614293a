import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { expectAccessible } from './support/axe.ts';
import { fileOf } from './support/files.ts';
import { test } from './support/viewer.ts';

const BAD_LINE = '{"time": 3, "level": <b>oops</b>}';

function logLine(row: number): string {
  if (row === 3) return BAD_LINE;
  const rare = row === 5 ? ', "trace": "rare"' : '';
  return `{"time": ${row}, "level": "info", "amount": 900719925474099${row % 10}.50, "by": {"user${row}": 1}${rare}}`;
}

const LOG = Array.from({ length: 30_000 }, (_, row) => logLine(row)).join('\n');

for (const [name, content] of [
  ['log.jsonl', LOG],
  ['log.jsonl.gz', gzipSync(LOG)],
] as const) {
  test(`${name} starts with its common keys, marks a bad line and reads on`, async ({ viewer, page }) => {
    await viewer.open(fileOf(name, content));
    const keys = ['record.time', 'record.level', 'record.amount', 'record.by'];
    await expect(viewer.columnNames).toHaveText([...keys, 'record']);
    await expect(viewer.cell(4, 2)).toHaveText('9007199254740994.50');
    await expect(viewer.cell(5, 4)).toContainText('trace: "rare"');

    await expect(viewer.row(3).locator('[data-kind="invalid"]')).toHaveCount(5);
    await expect(viewer.cell(3, 0)).toHaveText(
      `line 4: a JSON value is expected at character 22 of the value · ${BAD_LINE}`,
    );
    await viewer.cell(3, 1).click();
    await expect(page.getByRole('alert')).toContainText('Line 4: a JSON value is expected');
    await expect(page.getByRole('region', { name: 'Text' })).toHaveText(BAD_LINE);

    // `by` has another key in each row.
    const list = page.getByRole('complementary', { name: 'Columns' });
    await expect(list.getByTitle('record.by.*')).toBeVisible();
    await expect(list).not.toContainText('user1');
    await expect(list).toContainText('bad lines 1');
    await expectAccessible(page);

    await list.getByRole('button', { name: 'Scan all rows' }).click();
    await expect(list).toContainText('All 30,000 rows');
    await viewer.goToRow(29_999);
    await expect(viewer.cell(29_999, 0)).toHaveText('29999');
    await list.getByRole('button', { name: 'bad lines' }).click();
    await expect(viewer.grid.getByRole('rowheader')).toHaveText(['3']);
  });
}

test('records that are not objects stay in one column', async ({ viewer }) => {
  await viewer.open(fileOf('pairs.jsonl', '[1, 2]\n"12"\n12\nnull\n{"a": 1}\n'));
  await expect(viewer.columnNames).toHaveText(['record']);
  await expect(viewer.grid.getByRole('gridcell')).toHaveText(['[1, 2]', '12', '12', 'null', '{a: 1}']);
  await expect(viewer.cell(1, 0)).not.toHaveCSS('text-align', 'right');
  await expect(viewer.cell(2, 0)).toHaveCSS('text-align', 'right');
});
