// Which stored columns a path needs, and how its values are taken from a batch of them.

import { type Data, DataType, type Field, type RecordBatch, type Schema } from 'apache-arrow';
import { allSlots, pick } from '../arrow/slots.ts';
import type { ColumnPath } from '../table/path.ts';
import type { Projection } from '../table/projection.ts';
import { isVariant } from '../variant/field.ts';
import { type Hop, pathField, routeOf, valuesType } from './field.ts';
import { type Place, toChild, toEntry, toItem } from './walk.ts';

export interface Extracted {
  readonly data: Data;
  /** For a path with a step to any item: the row of the batch that each slot belongs to. */
  readonly parents?: Int32Array;
}

export interface PathReader {
  /**
   * Of the result. A path to or into a Variant gives a Variant whose children are `metadata`, `value` and maybe
   * `typed_value`, in that order. A slot that is not null, but has neither, is a Variant null.
   */
  readonly field: Field;
  /** Position paths for `projectionOf`. */
  readonly needs: readonly number[][];
  /** For pruning: the one stored leaf that holds the values, and the `value` leaves that could hold others. */
  readonly leaf?: { typed: readonly number[]; residuals: readonly (readonly number[])[] };
  /**
   * `batch` was read with `projection`, which covers `needs`. A null ancestor, a missing key or a step into an invalid
   * Variant gives a null slot, whose children mean nothing. Leaves may be dictionary arrays.
   */
  extract(batch: RecordBatch, projection: readonly Projection[]): Extracted;
}

/** The end of a path, below some field. Its positions count from that field. */
export interface PathEnd extends Omit<PathReader, 'extract'> {
  extract(place: Place): Extracted;
}

/** Goes down to the stored child at `position`. `placeOf` says where a child of the same parent is in the batch. */
interface Move {
  readonly position: number;
  go(place: Place, placeOf: (position: number) => number): Place;
}

const childMove = (position: number): Move => ({ position, go: (place, placeOf) => toChild(place, placeOf(position)) });

/** Throws a `query` error if the schema has no such path. Variant code is loaded only for a path that meets one. */
export async function pathReader(schema: Schema, path: ColumnPath): Promise<PathReader> {
  const { hops, end: field } = routeOf(schema.fields, path);
  const moves = [childMove(path.column)];
  const mapKeys: number[][] = [];
  // A dictionary's values are read whole.
  let wholeAt = Infinity;
  for (const hop of hops) {
    if (DataType.isDictionary(hop.from.type)) wholeAt = Math.min(wholeAt, moves.length);
    if (DataType.isMap(valuesType(hop.from))) mapKeys.push([...moves.map(({ position }) => position), 0, 0]);
    moves.push(...movesFor(hop));
  }

  const end = isVariant(field)
    ? (await import('../variant/path.ts')).variantPath(field, path.steps.slice(hops.length))
    : plainEnd(pathField(schema.fields, path));
  const positions = moves.map(({ position }) => position);
  const fromTop = (tail: readonly number[]): number[] => [...positions, ...tail];
  // A map's leaf holds the values of its other keys too.
  const leaf = mapKeys.length === 0 && wholeAt === Infinity ? end.leaf : undefined;
  return {
    field: end.field,
    needs: [...mapKeys, ...end.needs.map(fromTop)].map((need) => need.slice(0, wholeAt)),
    leaf: leaf && { typed: fromTop(leaf.typed), residuals: leaf.residuals.map(fromTop) },
    extract: (batch, projection) => end.extract(follow(moves, batch, projection)),
  };
}

function plainEnd(field: Field): PathEnd {
  return {
    field,
    needs: [[]],
    leaf: field.type.children?.length ? undefined : { typed: [], residuals: [] },
    extract: ({ data, slots, parents }) => ({ data: pick(data, slots), parents }),
  };
}

function movesFor({ from, step, positions }: Hop): Move[] {
  const isMap = DataType.isMap(valuesType(from));
  if (isMap && typeof step !== 'object') {
    // The entry is chosen a level down, where it is known which child holds the keys.
    return [
      { position: 0, go: (map) => map },
      { position: 1, go: (map, placeOf) => toChild(toEntry(map, placeOf(0), step), placeOf(1)) },
    ];
  }
  if (typeof step === 'string') return [childMove(positions[0])];
  return [{ position: 0, go: (place) => toItem(place, step) }, ...(isMap ? [childMove(1)] : [])];
}

function follow(moves: readonly Move[], batch: RecordBatch, projection: readonly Projection[]): Place {
  let place: Place = { data: batch.data, slots: allSlots(batch.numRows) };
  let siblings: readonly Projection[] | undefined = projection;
  const placeOf = (position: number): number => siblings?.findIndex(({ index }) => index === position) ?? position;
  for (const { position, go } of moves) {
    place = go(place, placeOf);
    siblings = siblings?.[placeOf(position)].children;
  }
  return place;
}
