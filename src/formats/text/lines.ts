import type { Field, RecordBatch } from 'apache-arrow';
import { isValidAt } from '../../arrow/take-indices.ts';
import { utf8 } from '../../io/utf8.ts';
import { loadVariantValues } from '../../variant/load-values.ts';
import { type CellFormat, type CellWriter, cellWriter } from './cells.ts';
import { TextSink } from './sink.ts';
import { loadSpeller } from './speller.ts';

/** How a text format spells a row. */
export interface LineFormat extends CellFormat {
  /** What comes before each column's value. */
  readonly prefixes: readonly string[];
  readonly ending: string;
  /** The line for a row in which every value is null, if it is not like the others. */
  readonly nullRow?: string;
}

const PIECE_BYTES = 2 ** 20;

/** Writes a line for each row, in pieces that end with each batch, or after about a megabyte. */
export async function* writeLines(
  fields: readonly Field[],
  batches: AsyncIterable<RecordBatch>,
  format: LineFormat,
): AsyncGenerator<Uint8Array> {
  const [speller] = await Promise.all([loadSpeller(), loadVariantValues(fields)]);
  const sink = new TextSink();
  const prefixes = format.prefixes.map((prefix) => utf8(prefix));
  const fill = (
    writers: readonly CellWriter[],
    isNullRow: (row: number) => boolean,
    start: number,
    end: number,
  ): number => {
    let row = start;
    for (; row < end && sink.size < PIECE_BYTES; row++) {
      const isNull = isNullRow(row);
      if (isNull) sink.ascii(format.nullRow ?? '');
      for (let column = 0; column < writers.length && !isNull; column++) {
        sink.bytes(prefixes[column]);
        writers[column](row);
      }
      sink.ascii(format.ending);
    }
    return row;
  };
  for await (const { data, numRows } of batches) {
    const writers = fields.map((field, column) => cellWriter({ sink, format, speller }, field, data.children[column]));
    const mayBeNull = format.nullRow !== undefined && data.children.every(({ nullCount }) => nullCount > 0);
    const isNullRow = (row: number): boolean => mayBeNull && !data.children.some((column) => isValidAt(column, row));
    for (let row = 0; row < numRows; ) {
      row = fill(writers, isNullRow, row, numRows);
      yield sink.take();
    }
  }
}
