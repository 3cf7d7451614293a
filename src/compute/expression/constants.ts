import { type Field, List } from 'apache-arrow';
import { utf8 } from '../../io/utf8.ts';
import type { Scalar } from '../../table/zone-maps.ts';
import { DAY } from '../../values/calendar.ts';
import { MONTH, parseSpan } from '../../values/parse-temporal.ts';
import { FilterError } from '../language/filter-error.ts';
import { bracketOf } from '../language/literal.ts';
import type { Expression, Literal, Written } from '../language/syntax.ts';
import { tickOf } from '../vector/clock.ts';
import { BOOLEAN, DOUBLE, fieldOfType, NULL, TEXT } from '../vector/vector.ts';
import type { Bound, CalendarSpan } from './bound.ts';
import { coerced } from './coerce.ts';
import { BINARY, durationField, fieldNamed, holds, numberConstant } from './types.ts';

const NUMBERS = fieldOfType(new List(DOUBLE));

function calendarSpan(text: string, nanoseconds: bigint): CalendarSpan {
  const countOf = (unit: string): bigint =>
    [...text.matchAll(new RegExp(`([+-]?\\d+) *${unit}`, 'gi'))].reduce((sum, [, count]) => sum + BigInt(count), 0n);
  const [months, days] = [12n * countOf('year') + countOf('month'), 7n * countOf('week') + countOf('day')];
  return { months, days, nanoseconds: nanoseconds - months * MONTH - days * DAY };
}

function bindInterval(written: Written, literal: Literal & { kind: 'string' }): Bound {
  const nanoseconds = parseSpan(literal.text.trim());
  const field = durationField(nanoseconds ?? 0n);
  if (nanoseconds === undefined || !holds(field, nanoseconds / tickOf(field)))
    throw new FilterError(
      written.at,
      `\`${literal.text.slice(0, 40)}\` is not an interval`,
      "Write one such as `interval '36 hours'`.",
    );
  return {
    ...written,
    kind: 'constant',
    field,
    value: nanoseconds / tickOf(field),
    span: calendarSpan(literal.text, nanoseconds),
  };
}

export function bindConstant(node: Expression & { kind: 'literal' | 'list' }): Bound {
  const written = { text: node.text, at: node.at };
  if (node.kind === 'list') return { ...written, kind: 'list', field: NUMBERS, numbers: node.numbers.map(Number) };
  const { literal, typeWord } = node;
  const constantWith = (field: Field, value?: Scalar): Bound => ({
    ...written,
    kind: 'constant',
    field,
    value,
    literal,
  });
  switch (literal.kind) {
    case 'null':
      return constantWith(NULL);
    case 'boolean':
      return constantWith(BOOLEAN, BigInt(literal.value));
    case 'number':
      return constantWith(...numberConstant(literal.text));
    case 'bytes':
      return constantWith(BINARY, bracketOf(literal, BINARY, false)?.[0]);
    case 'string': {
      if (typeWord === 'interval') return bindInterval(written, literal);
      const text = constantWith(TEXT, utf8(literal.text));
      return typeWord ? coerced(text, fieldNamed({ text: typeWord, at: node.at, sizes: [] })) : text;
    }
  }
}
