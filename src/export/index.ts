import type { RecordBatch, Schema } from 'apache-arrow';
import { nanosecondNotice } from '../arrow/parquet-metadata.ts';
import { DataError } from '../errors.ts';
import { WRITERS, type WriteOptions } from '../formats/registry.ts';
import { repairMetadata } from './metadata/repair.ts';

export type ExportFormat = 'parquet' | 'lance' | 'arrow' | 'csv' | 'jsonl';

export type { WriteOptions };

/** The bytes of a file that holds `batches`, made as they are asked for, in bounded memory. To cancel, stop asking. */
export async function* write(
  format: ExportFormat,
  schema: Schema,
  batches: AsyncIterable<RecordBatch>,
  options: WriteOptions = {},
): AsyncIterable<Uint8Array> {
  const writer = WRITERS.get(format);
  if (!writer)
    throw new DataError('query', {
      reason: `There is no format \`${format}\``,
      advice: `Use one of ${[...WRITERS.keys()].join(', ')}.`,
    });
  const notice = nanosecondNotice(schema.fields);
  if (notice) options.onNotice?.(notice);
  const writeFormat = await writer.load();
  yield* writeFormat(writer.holdsMetadata ? repairMetadata(schema, options) : schema, batches, options);
}
