import { Field, RecordBatchFileWriter, RecordBatchStreamWriter } from 'apache-arrow';
import { makeBatch, makeSchema } from '../../src/arrow/batch.ts';

/** What apache-arrow writes for batches, each an object of vectors or arrays by column name. */
export function ipcBytes(batches, form = 'file') {
  const arraysOf = (batch) => Object.values(batch).map((column) => column.data?.[0] ?? column);
  const schema = makeSchema(Object.entries(batches[0]).map(([name, { type }]) => new Field(name, type, true)));
  const writer = form === 'file' ? RecordBatchFileWriter : RecordBatchStreamWriter;
  const all = batches.map(arraysOf).map((arrays) => makeBatch(schema, arrays, arrays[0].length));
  return Buffer.from(writer.writeAll(all).toUint8Array(true));
}
