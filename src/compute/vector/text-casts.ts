// Casts to and from text, one value at a time.

import { DataType, type Field } from 'apache-arrow';
import { utf8 } from '../../io/utf8.ts';
import { valuesType } from '../../paths/field.ts';
import type { Scalar } from '../../table/zone-maps.ts';
import { decodeText } from '../../values/bytes-text.ts';
import { plainText } from '../../values/json.ts';
import { valueAt } from '../../values/read.ts';
import { parseExact, scaled } from '../language/exact-number.ts';
import { bracketOf } from '../language/literal.ts';
import { rangeOf } from './arithmetic.ts';
import { storeArray } from './arrays.ts';
import { type Family, familyOf } from './family.ts';
import type { Frame } from './frame.ts';
import { mapScalars } from './scalars.ts';
import { SlotKind, slotKindOf, TEXT, type Vector } from './vector.ts';

const TRUTHS = new Map([
  ...['true', 't', 'yes', 'y', '1'].map((word) => [word, 1n] as const),
  ...['false', 'f', 'no', 'n', '0'].map((word) => [word, 0n] as const),
]);

/** As the grid shows them, but that a float is written as DuckDB does. */
export function toText(frame: Frame, vector: Vector): Vector {
  const isFloat = slotKindOf(vector.field) === SlotKind.float;
  const data = storeArray(frame, vector);
  return mapScalars(frame, vector, TEXT, (_, row) => {
    const text = plainText(valueAt(vector.field, data, row));
    return utf8(isFloat ? floatSpelling(text) : text);
  });
}

function floatSpelling(text: string): string {
  const size = Math.abs(Number(text));
  if (!Number.isFinite(size)) return text.toLowerCase().replace('inity', '');
  if (size >= 1e16 || (size > 0 && size < 1e-4))
    return Number(text)
      .toExponential()
      .replace(/e([+-])(\d)$/, 'e$10$2');
  return text.includes('.') ? text : `${text}.0`;
}

function scalarOfText(text: string, field: Field): Scalar | undefined {
  const { name, scale } = familyOf(field) as Family;
  if (name === 'boolean') return TRUTHS.get(text.toLowerCase());
  const type = valuesType(field);
  if (name === 'number' && !DataType.isFloat(type)) {
    const number = parseExact(text);
    const tenths = number && scaled(number, scale + 1)[number.digits < 0n ? 1 : 0];
    return tenths === undefined ? undefined : (tenths + (tenths < 0n ? -5n : 5n)) / 10n;
  }
  // A date or a timestamp with no zone is what the text's own clock shows.
  const isLocal = name === 'instant' && !(DataType.isTimestamp(type) && type.timezone);
  const clock = isLocal ? text.replace(/(?<=:\d\d(\.\d+)?) ?(Z|UTC|[+-][\d:]+)$/i, '') : text;
  return bracketOf({ kind: 'string', text: clock, at: 0 }, field, true)?.[0];
}

/** Text that does not spell a value of the field becomes null. */
export function fromText(frame: Frame, text: Vector, field: Field): Vector {
  const isExact = slotKindOf(field) === SlotKind.integer || slotKindOf(field) === SlotKind.wide;
  const [low, high] = isExact ? rangeOf(field) : [];
  return mapScalars(frame, text, field, (bytes: Uint8Array) => {
    const scalar = scalarOfText(decodeText(bytes).trim(), field);
    return isExact && !((scalar as bigint) >= (low as bigint) && (scalar as bigint) <= (high as bigint))
      ? undefined
      : scalar;
  });
}
