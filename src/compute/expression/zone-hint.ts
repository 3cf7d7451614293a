// A time with no offset means UTC, which surprises those who read the column in its own zone.

import type { Timestamp } from 'apache-arrow';
import { valuesType } from '../../paths/field.ts';
import { SECOND } from '../../values/calendar.ts';
import { parseInstant } from '../../values/parse-temporal.ts';
import { offsetText } from '../../values/temporal-text.ts';
import { zoneOffset } from '../../values/time-zone.ts';
import { childrenOf, type Literal, literalsOf } from '../language/syntax.ts';
import { tokenize } from '../language/tokens.ts';
import { quoted } from '../language/write-literal.ts';
import type { Bound } from './bound.ts';

/** Plain data. */
export interface ZoneHint {
  readonly message: string;
  /** The filter, with the column's own offset on each such time. */
  readonly filter: string;
  /** The first of those offsets, such as `+01:00`. */
  readonly offset: string;
}

const WITHOUT_OFFSET = /^[+-]?\d+-\d+-\d+([ T][\d:.]+)?$/;

interface Unzoned {
  readonly literal: Literal & { kind: 'string' };
  readonly operand: Bound;
  /** The same time on the column's clock. */
  readonly local: string;
}

function unzonedIn(node: Bound): Unzoned[] {
  const inner = childrenOf<Bound>(node).flatMap(unzonedIn);
  const zone = node.kind === 'test' && (valuesType(node.operand.field) as Timestamp).timezone;
  if (!zone) return inner;
  const own = literalsOf(node.condition).flatMap((literal) => {
    if (literal.kind !== 'string' || !WITHOUT_OFFSET.test(literal.text.trim())) return [];
    const seconds = (parseInstant(literal.text.trim()) as bigint) / SECOND;
    const offset = zoneOffset(zone, seconds - BigInt(zoneOffset(zone, seconds)));
    const clock = literal.text.includes(':') ? '' : ' 00:00';
    return offset === 0
      ? []
      : [{ literal, operand: node.operand, local: literal.text.trim() + clock + offsetText(offset) }];
  });
  return [...inner, ...own];
}

/** `text` is what `filter` was bound from. */
export function zoneHintOf(filter: Bound, text: string): ZoneHint | undefined {
  const found = unzonedIn(filter);
  if (found.length === 0) return undefined;
  const [{ literal, operand, local }] = found;
  const byPosition = new Map(found.map((one) => [text.indexOf("'", one.literal.at), one.local]));
  const strings = tokenize(text).filter(({ at }) => byPosition.has(at));
  return {
    message: `${quoted(literal.text)} has no offset, so it means UTC, but \`${operand.text}\` is shown in ${(valuesType(operand.field) as Timestamp).timezone}.`,
    filter: strings.reduceRight(
      (edited, { at, end }) => edited.slice(0, at) + quoted(byPosition.get(at) as string) + edited.slice(end),
      text,
    ),
    offset: local.slice(local.search(/[+-][\d:]+$/)),
  };
}
