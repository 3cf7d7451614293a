import type { Data, Struct } from 'apache-arrow';
import { DataError } from '../errors.ts';
import { Arena } from '../kernels/block.ts';
import type { ReadRequest } from '../table/table.ts';
import { RecordParser } from './records.ts';
import { checkpointBefore, type RowIndex } from './row-index.ts';
import { Splitter } from './splitter.ts';
import type { Pass } from './text.ts';

/** The requested rows as arrays of Variants. Other rows are passed over without being parsed. */
export async function* readRecords(
  pass: Pass,
  index: RowIndex,
  { rows, chunkSize, chunkBytes }: ReadRequest,
  marksBadRows: boolean,
): AsyncGenerator<Data<Struct>> {
  const parser = new RecordParser(pass, marksBadRows);
  const { builder } = parser;
  let splitter: Splitter | undefined;
  let splitterArena = new Arena(pass.wasm);
  try {
    for (const { start, end } of rows) {
      const checkpoint = checkpointBefore(index, start);
      if (!splitter || checkpoint.textBytes > splitter.textBytes) {
        splitterArena.release();
        splitterArena = new Arena(pass.wasm);
        splitter = new Splitter({ ...pass, arena: splitterArena }, index.isGzip, checkpoint);
      }
      for (let row = start; row < end; ) {
        if (row < splitter.rowsStarted && parser.take(splitter, row)) {
          row++;
          if (builder.length >= chunkSize || builder.byteLength >= chunkBytes) yield builder.take();
        } else if (splitter.isDone) {
          throw new DataError('io', 'the file has changed since it was opened. Open it again.');
        } else {
          await splitter.next();
        }
      }
    }
    if (builder.length > 0) yield builder.take();
  } finally {
    splitterArena.release();
  }
}
