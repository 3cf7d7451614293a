import type { RecordBatch, Schema } from 'apache-arrow';
import { DataError } from '../errors.ts';
import type { LanceOptions } from '../lance/write/plan.ts';
import type { ParquetOptions } from '../parquet/write/write.ts';
import type { CsvOptions } from './csv.ts';
import type { ExportFormat } from './formats.ts';

export type { ExportFormat };

/** Each format takes its own, and ignores the rest. */
export interface WriteOptions extends ParquetOptions, LanceOptions, CsvOptions {}

type Writer = (schema: Schema, batches: AsyncIterable<RecordBatch>, options: WriteOptions) => AsyncIterable<Uint8Array>;

const WRITERS: Record<ExportFormat, () => Promise<Writer>> = {
  parquet: async () => (await import('../parquet/write/write.ts')).writeParquet,
  lance: async () => (await import('../lance/write/write.ts')).writeLance,
  arrow: async () => (await import('./ipc.ts')).writeIpc,
  csv: async () => (await import('./csv.ts')).writeCsv,
  jsonl: async () => (await import('./json-lines.ts')).writeJsonLines,
};

/** The bytes of a file that holds `batches`, made as they are asked for, in bounded memory. To cancel, stop asking. */
export async function* write(
  format: ExportFormat,
  schema: Schema,
  batches: AsyncIterable<RecordBatch>,
  options: WriteOptions = {},
): AsyncIterable<Uint8Array> {
  if (!Object.hasOwn(WRITERS, format))
    throw new DataError('query', `There is no format \`${format}\`. Use one of ${Object.keys(WRITERS).join(', ')}.`);
  const writer = await WRITERS[format]();
  yield* writer(schema, batches, options);
}
