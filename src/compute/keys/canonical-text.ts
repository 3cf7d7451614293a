// One spelling for each value, for those that no kernel can compare.

import type { Data, Field } from 'apache-arrow';
import { corrupt } from '../../errors.ts';
import { utf8 } from '../../io/utf8.ts';
import { jsonText } from '../../values/json.ts';
import { parseClock, parseInstant, parseSpan } from '../../values/parse-temporal.ts';
import { valueAt } from '../../values/read.ts';
import { isContainer, type Value } from '../../values/value.ts';
import { parseExact } from '../language/exact-number.ts';
import { plainDigits } from '../stats/decimal.ts';
import type { Frame } from '../vector/frame.ts';
import { mapScalars } from '../vector/scalars.ts';
import { BOOLEAN, TEXT, type Vector } from '../vector/vector.ts';

/** In nanoseconds, whatever its unit and its zone. An instant is still not the same as a reading of a clock. */
function timeText(text: string): string {
  const instant = parseInstant(text);
  if (instant !== undefined) return `${/:\d\d(\.\d+)?[Z+-]/.test(text) ? 'i' : 'c'}${instant}`;
  return `t${parseClock(text) ?? parseSpan(text) ?? text}`;
}

/** The same for equal values, however they are stored. */
export function canonicalText(value: Value): string {
  if (value.fault) throw corrupt(value.fault);
  if (isContainer(value)) {
    const items = Array.from(
      { length: value.length },
      (_, i) => `${value.kind === 'list' ? '' : JSON.stringify(value.key(i))}${canonicalText(value.item(i))}`,
    );
    return value.kind === 'list' ? `[${items}]` : `{${items.sort()}}`;
  }
  if (value.kind === 'number') {
    const number = parseExact(value.text);
    return number ? plainDigits(number) : value.text;
  }
  return value.kind === 'temporal' ? timeText(value.text) : `${value.kind}${jsonText(value)}`;
}

export const canonicalTexts = (frame: Frame, field: Field, data: Data, rows: number): Vector =>
  mapScalars(frame, { field: BOOLEAN, values: rows, valid: rows }, TEXT, (_, row) =>
    utf8(canonicalText(valueAt(field, data, row))),
  );
