import type { Data, RecordBatch } from 'apache-arrow';
import { located } from '../../../src/errors.ts';
import type { JsonTable } from '../../../src/jsonl/table.ts';
import { pathReader } from '../../../src/paths/path-reader.ts';
import type { ColumnPath } from '../../../src/table/path.ts';
import { projectionOf } from '../../../src/table/projection.ts';
import type { Table } from '../../../src/table/table.ts';
import { type Census, PathCounter } from '../../../src/variant/census.ts';
import { parseJson } from '../../../src/variant/json/from-json.ts';
import { commonKeys } from '../../paths/common-keys.ts';
import type { Findings } from '../../paths/store.ts';
import type { RowRange } from '../protocol.ts';
import type { TaskContext } from '../tasks.ts';

/** Small, so that neither the viewport nor a cancel waits long for one. */
const BATCH = { chunkSize: 8192, chunkBytes: 2 ** 20 };
const SURVEY_ROWS = 5000;
const STARTING_ROWS = 200;

interface Part {
  readonly variant: ColumnPath;
  readonly rows: RowRange;
}

async function survey(
  { variant, rows }: Part,
  { table, signal }: Pick<TaskContext, 'table' | 'signal'>,
  goesOn: (batch: RecordBatch) => Promise<boolean>,
): Promise<Findings> {
  const { needs, extract } = await pathReader(table.schema, variant);
  const columns = projectionOf(needs);
  const counter = new PathCounter();
  let seen = 0;
  try {
    for await (const batch of table.read({ ...BATCH, columns, rows: rows.end > rows.start ? [rows] : [], signal })) {
      counter.add(extract(batch, columns).data);
      seen += batch.numRows;
      if (!(await goesOn(batch))) break;
    }
  } catch (error) {
    throw located(error, table.name);
  }
  return { rows: seen, census: counter.result() };
}

/** Large rows end it sooner. */
function surveyFirst(variant: ColumnPath, mostRows: number, context: TaskContext): Promise<Findings> {
  const rows = { start: 0, end: Math.min(mostRows, context.table.numRows) };
  let bytes = 0;
  return survey({ variant, rows }, context, async ({ data }) => {
    bytes += data.byteLength;
    return bytes < BATCH.chunkBytes;
  });
}

/** The paths in the first rows of a Variant. */
export const surveyStart = (variant: ColumnPath, context: TaskContext): Promise<Findings> =>
  surveyFirst(variant, SURVEY_ROWS, context);

/** The paths in a run of rows. It tells of each batch that it has done. */
export const surveyPart = (part: Part, context: TaskContext<[rows: number]>): Promise<Findings> =>
  survey(part, context, ({ numRows }) => context.emit(numRows).then(() => true));

export async function merge(parts: readonly Census[]): Promise<Census> {
  const counter = new PathCounter();
  for (const part of parts) counter.merge(part);
  return counter.result();
}

const isJson = (table: Table): table is JsonTable => 'writtenKeys' in table;

/** The keys that are worth a column each, by the first rows of a Variant. */
export async function startingKeys(variant: ColumnPath, context: TaskContext): Promise<string[]> {
  const { table, signal } = context;
  const { census } = await surveyFirst(variant, STARTING_ROWS, context);
  return commonKeys(census.root, isJson(table) ? await table.writtenKeys(signal) : []);
}

/** A JSON text as an array of one Variant. */
export const parse = (text: Uint8Array): Promise<Data> => parseJson(text);
