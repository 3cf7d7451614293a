import type { Data, Field } from 'apache-arrow';
import { withParts } from '../arrow/array.ts';
import { nestedLike, withChildren, withType } from '../arrow/fields.ts';
import { groupBy } from '../io/group-by.ts';

/** A column or child by its position. With `children`, it has only those; a list's one child is its item. */
export interface Projection {
  readonly index: number;
  readonly children?: readonly Projection[];
}

/** The fields that `projections` pick. */
export function projectFields(fields: readonly Field[], projections: readonly Projection[]): Field[] {
  return projections.map(({ index, children }) => {
    const field = fields[index];
    return children ? withChildren(field, projectFields(field.type.children, children)) : field;
  });
}

/** Joins paths of positions, in the order in which they first appear. A whole field takes in its parts. */
export function projectionOf(paths: readonly (readonly number[])[]): Projection[] {
  return [...groupBy(paths, ([index]) => index)].map(([index, within]) => {
    const tails = within.map((path) => path.slice(1));
    return tails.some((tail) => tail.length === 0) ? { index } : { index, children: projectionOf(tails) };
  });
}

/** The fields that a path of positions passes through, from its column down. */
export function fieldsAlong(columns: readonly Field[], positions: readonly number[]): Field[] {
  const path: Field[] = [];
  for (const position of positions) path.push((path.at(-1)?.type.children ?? columns)[position]);
  return path;
}

/** The paths of positions that `projectionOf` makes these of. */
export const positionsIn = (projections: readonly Projection[]): number[][] =>
  projections.flatMap(({ index, children }) =>
    children?.length ? positionsIn(children).map((tail) => [index, ...tail]) : [[index]],
  );

/** The parts that are `wanted` of an array that was read with the children in `read`, or with all. */
export function narrowed(data: Data, wanted: Projection['children'], read?: Projection['children']): Data {
  if (!wanted || data.dictionary) return data;
  const places = wanted.map(({ index }) => read?.findIndex((one) => one.index === index) ?? index);
  const children = places.map((at, i) => narrowed(data.children[at], wanted[i].children, read?.[at].children));
  const fields = places.map((at, i) => withType(data.type.children[at], children[i].type));
  return withParts(data, { type: nestedLike(data.type, fields), children });
}
