import { DataError } from '../../../src/errors.ts';
import { jsonRowsText, tabSeparatedText } from '../../../src/export/text/selection.ts';
import { pickedRows, readStrictly } from '../../../src/export/view.ts';
import type { ColumnPath } from '../../../src/table/path.ts';
import { sizeText } from '../../../src/values/bytes-text.ts';
import { valueAt } from '../../../src/values/read.ts';
import type { Value } from '../../../src/values/value.ts';
import type { CopyForm } from '../../export/copy.ts';
import type { TaskContext } from '../tasks.ts';

/** Some rows of the file, by their numbers. */
interface Cells {
  readonly rows: Float64Array<ArrayBuffer>;
  readonly columns: readonly ColumnPath[];
}

const MOST_COPIED_BYTES = 50e6;

/** Text for the clipboard. */
export async function cellsText(
  { rows, columns, form }: Cells & { form: CopyForm },
  { table, signal, emit }: TaskContext<[share: number]>,
): Promise<string> {
  const { schema, batches } = await readStrictly(pickedRows(table, rows), { columns }, { signal });
  const values: Value[][] = [];
  let [arrayBytes, valueBytes] = [0, 0];
  for await (const { data, numRows } of batches) {
    for (let row = 0; row < numRows; row++) {
      const cells = schema.fields.map((field, column) => valueAt(field, data.children[column], row));
      // An array's size leaves out how often a dictionary's entries are used.
      for (const cell of cells) valueBytes += 'bytes' in cell ? cell.bytes.length : 0;
      values.push(cells);
    }
    arrayBytes += data.byteLength;
    if (Math.max(arrayBytes, valueBytes) > MOST_COPIED_BYTES) {
      const limit = `Copying takes up to ${sizeText(MOST_COPIED_BYTES)}, and the selection holds more.`;
      throw new DataError('limit', `${limit} Select less, or use Export.`);
    }
    await emit(values.length / rows.length);
  }
  const names = schema.fields.map(({ name }) => name);
  return form === 'json'
    ? jsonRowsText(values, names)
    : tabSeparatedText(values, form === 'headers' ? names : undefined);
}
