import { type Data, DataType, type Field, Precision, type RecordBatch } from 'apache-arrow';
import { getBit, validityOf } from '../../arrow/bitmap.ts';
import { corrupt } from '../../errors.ts';
import { float64Text } from '../../values/number-text.ts';
import { valueAt } from '../../values/read.ts';
import type { Value } from '../../values/value.ts';
import { loadVariantValues } from '../../values/variants.ts';
import { TextSink } from './sink.ts';
import { timestampWriter } from './timestamps.ts';

/** How a text format spells a row. Booleans, integers and finite doubles are the same in all. */
export interface LineFormat {
  /** What comes before each column's value. */
  readonly prefixes: readonly string[];
  readonly ending: string;
  readonly nullText: string;
  /** What goes on each side of a timestamp. */
  readonly timeQuote: string;
  /** Spells UTF-8 text as `value` would, with no object made for it. */
  text(sink: TextSink, bytes: Uint8Array, start: number, end: number): void;
  value(sink: TextSink, value: Value): void;
}

type CellWriter = (row: number) => void;

const PIECE_BYTES = 2 ** 20;

function cellWriter(sink: TextSink, format: LineFormat, field: Field, data: Data): CellWriter {
  const write = presentWriter(sink, format, field, data);
  const validity = validityOf(data);
  if (!validity) return write;
  return (row) => (getBit(validity, data.offset + row) ? write(row) : sink.ascii(format.nullText));
}

function presentWriter(sink: TextSink, format: LineFormat, field: Field, data: Data): CellWriter {
  const { type, values, valueOffsets, dictionary } = data;
  const writeValue: CellWriter = (row) => {
    const value = valueAt(field, data, row);
    if (value.fault) throw corrupt(value.fault);
    format.value(sink, value);
  };
  if (DataType.isUtf8(type)) return (row) => format.text(sink, values, valueOffsets[row], valueOffsets[row + 1]);
  if (DataType.isBool(type)) return (row) => sink.ascii(getBit(values, data.offset + row) ? 'true' : 'false');
  if (DataType.isInt(type)) return (row) => sink.ascii(`${values[row]}`);
  if (DataType.isFloat(type) && type.precision === Precision.DOUBLE)
    return (row) => (Number.isFinite(values[row]) ? sink.ascii(float64Text(values[row])) : writeValue(row));
  const writeTimestamp = DataType.isTimestamp(type) && timestampWriter(sink, type);
  if (writeTimestamp) {
    return (row) => {
      if (values[row] < 0n) return writeValue(row);
      sink.ascii(format.timeQuote);
      writeTimestamp(values[row]);
      sink.ascii(format.timeQuote);
    };
  }
  if (dictionary?.data.length !== 1) return writeValue;
  const writeEntry = cellWriter(sink, format, field, dictionary.data[0]);
  return (row) => {
    const entry = Number(values[row]);
    if (entry >= 0 && entry < dictionary.length) writeEntry(entry);
    else writeValue(row);
  };
}

/** Writes a line for each row, in pieces of about a megabyte however large the batches are. */
export async function* writeLines(
  fields: readonly Field[],
  batches: AsyncIterable<RecordBatch>,
  format: LineFormat,
): AsyncGenerator<Uint8Array> {
  await loadVariantValues(fields);
  const sink = new TextSink();
  const prefixes = format.prefixes.map((prefix) => new TextEncoder().encode(prefix));
  const fill = (writers: readonly CellWriter[], start: number, end: number): number => {
    let row = start;
    for (; row < end && sink.size < PIECE_BYTES; row++) {
      for (let column = 0; column < writers.length; column++) {
        sink.bytes(prefixes[column]);
        writers[column](row);
      }
      sink.ascii(format.ending);
    }
    return row;
  };
  for await (const { data, numRows } of batches) {
    const writers = fields.map((field, column) => cellWriter(sink, format, field, data.children[column]));
    for (let row = 0; row < numRows; ) {
      row = fill(writers, row, numRows);
      if (sink.size >= PIECE_BYTES) yield sink.take();
    }
  }
  if (sink.size > 0) yield sink.take();
}
