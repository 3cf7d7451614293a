/** A struct field or Variant key, a list index from 0, or any item of a list. */
export type PathStep = string | number | { readonly any: true };

/** A top-level column by its position, then a way into it. Plain data, so that a view can hold it. */
export interface ColumnPath {
  readonly column: number;
  readonly steps: readonly PathStep[];
}
