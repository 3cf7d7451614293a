import type { RecordBatch } from 'apache-arrow';
import { DataError } from '../../../src/errors.ts';
import { write } from '../../../src/export/index.ts';
import type { SqlDialect } from '../../../src/export/sql/view-sql.ts';
import { jsonRowsText, tabSeparatedText } from '../../../src/export/text/selection.ts';
import { pickedRows, readStrictly } from '../../../src/export/view.ts';
import { breathe } from '../../../src/io/breathe.ts';
import type { LanceOptions, StructChoice } from '../../../src/lance/write/plan.ts';
import { pathField } from '../../../src/paths/field.ts';
import type { ColumnPath } from '../../../src/table/path.ts';
import { sizeText } from '../../../src/values/bytes-text.ts';
import { valueAt } from '../../../src/values/read.ts';
import type { Value } from '../../../src/values/value.ts';
import { hasVariant } from '../../../src/variant/field.ts';
import type { CopyForm } from '../../export/copy.ts';
import { areSame, type ExportedView } from '../../export/exported-view.ts';
import type { ExportProgress, ExportRequest } from '../../export/run-export.ts';
import { type Places, sqlSource } from '../../export/sql-source.ts';
import { storeBytes } from '../../export/store-bytes.ts';
import { wholeColumn } from '../../view/state.ts';
import type { TaskContext } from '../tasks.ts';

/** Some rows of the file, by their numbers. */
interface Cells {
  readonly rows: Float64Array<ArrayBuffer>;
  readonly columns: readonly ColumnPath[];
}

const MOST_COPIED_BYTES = 50e6;
const REPORT_MILLIS = 100;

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

/** Filters, sorts and writes a view into private storage, under the name `stored`. */
export async function writeView(
  { format, view, options, stored }: ExportRequest & { stored: string },
  { table, signal, emit }: TaskContext<[ExportProgress]>,
): Promise<{ blob: Blob; rows: number }> {
  let [rows, reportedAt] = [0, 0];
  const { schema, batches } = await readStrictly(table, view, {
    signal,
    onProgress({ done, total }) {
      if (performance.now() - reportedAt < REPORT_MILLIS) return;
      reportedAt = performance.now();
      void emit({ rows, share: done / Math.max(1, total) });
    },
  });
  async function* counted(): AsyncGenerator<RecordBatch> {
    for await (const batch of batches) {
      await breathe(signal);
      rows += batch.numRows;
      yield batch;
    }
  }
  const blob = await storeBytes(stored, write(format, schema, counted(), options));
  return { blob, rows };
}

/** For each Variant among the columns, the schema that suits these rows; by default the file's first. */
export async function shreddings(
  { rows, columns }: Partial<Cells> & Pick<Cells, 'columns'>,
  { table, signal }: TaskContext,
): Promise<Map<string, string>> {
  const { inferredShreddings, SAMPLE_ROWS } = await import('../../../src/parquet/write/variants.ts');
  const sample = rows ?? Float64Array.from({ length: Math.min(table.numRows, SAMPLE_ROWS) }, (_, row) => row);
  const variants = columns.filter((path) => hasVariant(pathField(table.schema.fields, path)));
  const { schema, batches } = await readStrictly(pickedRows(table, sample), { columns: variants }, { signal });
  return inferredShreddings(schema, batches);
}

/** Throws if the text is no shredding schema. */
export async function checkShredding(text: string, _: TaskContext): Promise<void> {
  (await import('../../../src/variant/shredding-text.ts')).parseShredding(text);
}

export async function structs(columns: readonly ColumnPath[], { table }: TaskContext): Promise<StructChoice[]> {
  const { structChoices } = await import('../../../src/lance/write/plan.ts');
  return structChoices((await readStrictly(table, { columns })).schema.fields);
}

/** What writing Lance would say of the columns. Throws what it would throw. */
export async function lanceNotices(
  { columns, ...options }: Pick<Cells, 'columns'> & Omit<LanceOptions, 'onNotice'>,
  { table }: TaskContext,
): Promise<string[]> {
  const { planFile } = await import('../../../src/lance/write/plan.ts');
  const notices: string[] = [];
  planFile((await readStrictly(table, { columns })).schema, { ...options, onNotice: (text) => notices.push(text) });
  return notices;
}

export async function sql(
  { dialect, places, view }: { dialect: SqlDialect; places: Places; view: ExportedView },
  { table, signal }: TaskContext,
): Promise<string> {
  const { viewSql } = await import('../../../src/export/sql/view-sql.ts');
  const { format } = (await table.layout(signal)).summary;
  const { fields } = table.schema;
  const isAll = areSame(
    view.columns,
    fields.map((_, column) => wholeColumn(column)),
  );
  const source = sqlSource(places, table.name, format, table.folder?.());
  return viewSql(dialect, source, table.schema, isAll ? { ...view, columns: undefined } : view);
}
