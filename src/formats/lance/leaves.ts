// Which column holds which field. This is the only place that knows.

import { isBytes } from '../../arrow/fields.ts';
import { corrupt, unsupported } from '../../errors.ts';
import type { LanceFile } from './file.ts';
import { type LanceField, withOnly } from './schema.ts';
import { earlyStrings } from './v20/encoding.ts';

/** The number of the column that a field's id stands for. */
export type ColumnMap = ReadonlyMap<number, number>;

/** A column of values: a field without children, or a packed struct with all of its fields. */
export interface Leaf {
  readonly file: LanceFile;
  readonly columns: ColumnMap;
  /** From a top-level field down to the leaf, by the file's own schema. Each step has only the next as its child. */
  readonly path: readonly LanceField[];
}

export const holdsValues = ({ children, isPacked }: LanceField): boolean => isPacked || children.length === 0;

/**
 * Numbers the columns of a lone file, depth first. A packed struct takes one column and its fields take none.
 * Lists and other structs take one in 2.0, and none after it.
 */
export function numberColumns({ fields, version, columns }: LanceFile): ColumnMap {
  const numbers = new Map<number, number>();
  let strings = 0;
  let refusal: string | undefined;
  const visit = (field: LanceField): void => {
    refusal ??= field.refusal;
    if (isBytes(field.field.type)) strings++;
    if (holdsValues(field) || version === '2.0') numbers.set(field.id, numbers.size);
    if (!holdsValues(field)) field.children.forEach(visit);
  };
  fields.forEach(visit);
  if (version === '2.0' && strings > 0 && numbers.size + strings === columns.length) throw earlyStrings();
  if (numbers.size === columns.length) return numbers;
  // A miscount would give a field its neighbour's values.
  throw refusal
    ? unsupported(`${refusal}, nor tell which columns it takes`)
    : corrupt(`the schema needs ${numbers.size} columns, but the file has ${columns.length}`);
}

export function leavesOf(file: LanceFile, columns: ColumnMap, fields = file.fields): Leaf[] {
  return fields.flatMap((field) => {
    if (holdsValues(field)) return columns.has(field.id) ? [{ file, columns, path: [field] }] : [];
    return leavesOf(file, columns, field.children).map(({ path }) => ({
      file,
      columns,
      path: [field.refusal ? field : withOnly(field, [path[0]]), ...path],
    }));
  });
}

export const leafField = ({ path }: Leaf): LanceField => path[path.length - 1];

export const leafName = ({ path }: Leaf): string => path.map(({ field }) => field.name).join('.');

/** For each field's id, the leaves that hold some of it. */
export function indexLeaves(leaves: readonly Leaf[]): Map<number, Leaf[]> {
  const index = new Map<number, Leaf[]>();
  const add = (leaf: Leaf, { id, children }: LanceField): void => {
    const holders = index.get(id) ?? [];
    holders.push(leaf);
    index.set(id, holders);
    for (const child of children) add(leaf, child);
  };
  for (const leaf of leaves) add(leaf, leaf.path[0]);
  return index;
}

/** The leaves to read for `fields`. A packed struct is among them once, however many of its fields are wanted. */
export function leavesFor(fields: readonly LanceField[], index: ReadonlyMap<number, readonly Leaf[]>): Leaf[] {
  const needed = fields.flatMap(({ id, children }) => {
    const below = leavesFor(children, index);
    // If no wanted child is stored, any other tells where the parent is null and how long its lists are.
    return below.length > 0 ? below : (index.get(id)?.slice(0, 1) ?? []);
  });
  return [...new Set(needed)];
}
