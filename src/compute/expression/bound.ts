// An expression whose names are resolved and whose types are known. Every conversion in it is an explicit cast.

import type { Data, Field } from 'apache-arrow';
import { memoized } from '../../io/memoized.ts';
import { type ColumnPath, idOf } from '../../table/path.ts';
import type { Scalar } from '../../table/zone-maps.ts';
import { typeLabel } from '../../values/type-label.ts';
import type { Case, Junction, Literal, Negation, Pair, Test, Written } from '../language/syntax.ts';
import { childrenOf } from '../language/syntax.ts';
import type { CastMode } from '../vector/cast.ts';
import type { Frame } from '../vector/frame.ts';
import type { Vector } from '../vector/vector.ts';

export type Bound = Written & { readonly field: Field } & (
    | Junction<Bound>
    | Negation<Bound>
    | Test<Bound>
    | Pair<Bound>
    | Case<Bound>
    /** `literal` is set while it may still take the type of what it meets. */
    | {
        readonly kind: 'constant';
        readonly value: Scalar | undefined;
        readonly literal?: Literal;
        readonly span?: CalendarSpan;
      }
    | { readonly kind: 'list'; readonly numbers: readonly number[] }
    | { readonly kind: 'path'; readonly path: ColumnPath }
    | { readonly kind: 'call'; readonly name: string; readonly args: readonly Bound[]; readonly run: Run }
    | { readonly kind: 'cast'; readonly operand: Bound; readonly mode: CastMode }
  );

export type BoundAs<Kind extends Bound['kind']> = Bound & { readonly kind: Kind };

/** Months and days go by the calendar. */
export interface CalendarSpan {
  readonly months: bigint;
  readonly days: bigint;
  readonly nanoseconds: bigint;
}

/** The rows that an expression is computed for. */
export interface Rows {
  readonly frame: Frame;
  /** The mask of the selected rows. No other row is computed, so no other can fail. */
  readonly active: number;
  /** Of scalars. */
  vectorOf(node: Bound, active?: number): Vector;
  /** Of a path, whatever it holds. */
  arrayOf(node: Bound): Data;
}

export type Run = (rows: Rows) => Vector;

/** Each once. */
export const pathsIn: (node: Bound) => readonly BoundAs<'path'>[] = memoized((node) => {
  if (node.kind === 'path') return [node];
  const all = childrenOf<Bound>(node).flatMap(pathsIn);
  return [...new Map(all.map((one) => [idOf(one.path), one])).values()];
});

/** For errors: "`fare` is float64". */
export const described = ({ text, field }: Bound): string => `\`${text.slice(0, 80)}\` is ${typeLabel(field)}`;
