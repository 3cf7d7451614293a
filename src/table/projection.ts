import type { Field } from 'apache-arrow';
import { withChildren } from '../arrow/fields.ts';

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
  const tails = new Map<number, number[][]>();
  for (const [index, ...tail] of paths) {
    const known = tails.get(index);
    if (known) known.push(tail);
    else tails.set(index, [tail]);
  }
  return [...tails].map(([index, rest]) =>
    rest.some((tail) => tail.length === 0) ? { index } : { index, children: projectionOf(rest) },
  );
}
