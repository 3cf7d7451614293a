import type { RecordBatch, Schema } from 'apache-arrow';
import { DelimitedCells, nameValue } from './text/delimited.ts';
import { writeLines } from './text/lines.ts';
import { TextSink } from './text/sink.ts';

export interface CsvOptions {
  /** Leaves out the apostrophe that keeps a spreadsheet from running text as a formula. */
  readonly raw?: boolean;
}

const LINE_END = '\r\n';

/** Writes RFC 4180 CSV in UTF-8, with a header. Null is an empty cell, bytes are base64 and nested values JSON. */
export async function* writeCsv(
  { fields }: Schema,
  batches: AsyncIterable<RecordBatch>,
  { raw = false }: CsvOptions = {},
): AsyncIterable<Uint8Array> {
  const cells = new DelimitedCells(',', raw);
  const names = fields.map(({ name }) => nameValue(name));
  const header = new TextSink();
  cells.row(header, names);
  header.ascii(LINE_END);
  yield header.take();
  yield* writeLines(fields, batches, {
    prefixes: fields.map((_, column) => (column > 0 ? ',' : '')),
    ending: LINE_END,
    nullText: '',
    timeQuote: '',
    text: (sink, bytes, start, end) => cells.text(sink, bytes, start, end),
    value: (sink, value) => cells.value(sink, value),
  });
}
