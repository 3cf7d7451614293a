// https://www.rfc-editor.org/rfc/rfc4180

import type { Field, RecordBatch, Schema } from 'apache-arrow';
import { utf8 } from '../../io/utf8.ts';
import { isNumeric, typeLabel } from '../../values/type-label.ts';
import type { NoticeOptions } from '../notice.ts';
import { DelimitedCells } from '../text/delimited.ts';
import { writeLines } from '../text/lines.ts';
import { TextSink } from '../text/sink.ts';

export interface CsvOptions {
  /** Leaves out the apostrophe that keeps a spreadsheet from running text as a formula. */
  readonly raw?: boolean;
  /** Starts the file with a byte order mark, without which Excel does not read it as UTF-8. */
  readonly bom?: boolean;
}

const LINE_END = '\r\n';
const BYTE_ORDER_MARK = '\ufeff';

/** Bare commas at the end of a file are no row. Two quotes make one, and are null in a column that is not text. */
function nullRowOf(fields: readonly Field[]): string | undefined {
  const marked = fields.findIndex((field) => isNumeric(field) || /^(bool|date|time)/.test(typeLabel(field)));
  return marked < 0 ? undefined : fields.map((_, column) => (column === marked ? '""' : '')).join(',');
}

/** Writes RFC 4180 CSV in UTF-8, with a header. Null is an empty cell, bytes are base64 and nested values JSON. */
export async function* writeCsv(
  { fields }: Schema,
  batches: AsyncIterable<RecordBatch>,
  { raw = false, bom = false, onNotice }: CsvOptions & NoticeOptions = {},
): AsyncIterable<Uint8Array> {
  const cells = new DelimitedCells(',', { isRaw: raw, quotesBlanks: fields.length === 1 });
  const header = new TextSink();
  if (bom) header.text(BYTE_ORDER_MARK);
  for (const [column, { name }] of fields.entries()) {
    if (column > 0) header.ascii(',');
    // The spaces around a bare name are taken for padding.
    cells.text(header, utf8(name), undefined, undefined, name !== name.trim());
  }
  header.ascii(LINE_END);
  yield header.take();
  yield* writeLines(fields, batches, {
    prefixes: fields.map((_, column) => (column > 0 ? ',' : '')),
    ending: LINE_END,
    nullText: cells.nullText,
    nullRow: nullRowOf(fields),
    quote: '',
    json: (sink, bytes) => cells.text(sink, bytes),
    text: (sink, bytes, start, end) => cells.text(sink, bytes, start, end),
    value: (sink, value) => cells.value(sink, value),
  });
  cells.reportGuards(onNotice);
}
