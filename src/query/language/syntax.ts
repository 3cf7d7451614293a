// A filter as plain data. `Path` is a `WrittenPath` after parsing, and a `BoundPath` once the schema is known.

import type { PathStep } from '../../table/path.ts';

/** `at` counts UTF-16 units from the start of the filter. */
export type Literal = { readonly at: number } & (
  | { readonly kind: 'null' }
  | { readonly kind: 'boolean'; readonly value: boolean }
  /** Digits as they were written, or `NaN`, `Infinity` or `-Infinity`. */
  | { readonly kind: 'number'; readonly text: string }
  | { readonly kind: 'string'; readonly text: string }
  | { readonly kind: 'bytes'; readonly hex: string }
);

export interface WrittenPath {
  /** A name, or a position from 0. */
  readonly column: string | number;
  readonly at: number;
  readonly steps: readonly { readonly step: PathStep; readonly at: number }[];
}

export const FUNCTIONS = ['typeof', 'exists', 'len', 'norm'] as const;
export type FunctionName = (typeof FUNCTIONS)[number];

export interface Operand<Path> {
  readonly path: Path;
  readonly apply?: FunctionName;
}

export type Operator = '=' | '<>' | '<' | '<=' | '>' | '>=';

export type Condition =
  | { readonly kind: 'compare'; readonly operator: Operator; readonly literal: Literal }
  /** `is not distinct from`, which is never unknown. `is null`, `is true` and `is false` are this too. */
  | { readonly kind: 'is'; readonly literal: Literal }
  | { readonly kind: 'in'; readonly literals: readonly Literal[] }
  | { readonly kind: 'between'; readonly low: Literal; readonly high: Literal }
  | { readonly kind: 'like'; readonly pattern: string; readonly ignoresCase: boolean; readonly escape?: string };

/** Where the path has `[*]`, a test is true if it holds for any item, and otherwise false. */
export interface Test<Path> {
  readonly kind: 'test';
  readonly operand: Operand<Path>;
  readonly condition: Condition;
  /** As in `not in`. Unlike an enclosing `not`, this applies to each item. */
  readonly isNegated: boolean;
}

/** Two values of one row. Neither path has `[*]`. */
export interface Pair<Path> {
  readonly kind: 'pair';
  readonly left: Operand<Path>;
  readonly operator: Operator;
  readonly right: Operand<Path>;
}

export type Predicate<Path = WrittenPath> =
  | { readonly kind: 'and' | 'or'; readonly terms: readonly Predicate<Path>[] }
  | { readonly kind: 'not'; readonly term: Predicate<Path> }
  | { readonly kind: 'constant'; readonly value: boolean | null }
  | Test<Path>
  | Pair<Path>;
