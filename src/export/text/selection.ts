import { decodeText } from '../../values/bytes-text.ts';
import { jsonText } from '../../values/json.ts';
import type { Value } from '../../values/value.ts';
import { DelimitedCells, nameValue } from './delimited.ts';
import { jsonKeys } from './json-keys.ts';
import { TextSink } from './sink.ts';

type Rows = readonly (readonly Value[])[];

/** Rows to paste into a spreadsheet, under `headers` if they are given. Nothing in it runs as a formula. */
export function tabSeparatedText(rows: Rows, headers?: readonly string[]): string {
  const cells = new DelimitedCells('\t', false);
  const sink = new TextSink();
  for (const [line, values] of (headers ? [headers.map(nameValue), ...rows] : rows).entries()) {
    if (line > 0) sink.ascii('\n');
    cells.row(sink, values);
  }
  return decodeText(sink.take());
}

/** Rows as a JSON array of objects, one on each line. */
export function jsonRowsText(rows: Rows, names: readonly string[]): string {
  const keys = jsonKeys(names);
  const objects = rows.map((values) => `\n  {${values.map((value, column) => keys[column] + jsonText(value))}}`);
  return `[${objects}\n]`;
}
