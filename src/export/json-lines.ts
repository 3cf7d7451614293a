import type { RecordBatch, Schema } from 'apache-arrow';
import { decodeText } from '../values/bytes-text.ts';
import { jsonText } from '../values/json.ts';
import { isVariant } from '../variant/field.ts';
import { jsonKeys } from './text/json-keys.ts';
import { writeLines } from './text/lines.ts';
import type { TextSink } from './text/sink.ts';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;

function writeString(sink: TextSink, bytes: Uint8Array, start: number, end: number): void {
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (byte >= 0x20 && byte < 0x80 && byte !== QUOTE && byte !== BACKSLASH) continue;
    // Decoding also replaces bytes that are not UTF-8, which JSON cannot hold.
    sink.text(JSON.stringify(decodeText(bytes.subarray(start, end))));
    return;
  }
  sink.byte(QUOTE);
  sink.bytes(bytes, start, end);
  sink.byte(QUOTE);
}

/** Writes an object for each row. A lone Variant column named `record` is written as the records themselves. */
export function writeJsonLines({ fields }: Schema, batches: AsyncIterable<RecordBatch>): AsyncIterable<Uint8Array> {
  const isRecords = fields.length === 1 && fields[0].name === 'record' && isVariant(fields[0]);
  const keys = jsonKeys(fields.map(({ name }) => name));
  return writeLines(fields, batches, {
    prefixes: isRecords ? [''] : keys.map((key, column) => (column > 0 ? ',' : '{') + key),
    ending: isRecords ? '\n' : fields.length > 0 ? '}\n' : '{}\n',
    nullText: 'null',
    timeQuote: '"',
    text: writeString,
    value: (sink, value) => sink.text(jsonText(value)),
  });
}
