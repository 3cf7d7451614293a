// Arrow objects across a thread boundary. A structured clone keeps their fields and loses their classes.

import {
  Binary,
  Bool,
  type Data,
  type DataType,
  Date_,
  Decimal,
  Dictionary,
  Duration,
  Field,
  FixedSizeBinary,
  FixedSizeList,
  Float,
  Int,
  Interval,
  List,
  Map_,
  Null,
  Struct,
  Time,
  Timestamp,
  Type,
  Union,
  Utf8,
  Vector,
} from 'apache-arrow';
import { makeArray } from '../arrow/array.ts';

const CLASSES: Partial<Record<Type, { prototype: object }>> = {
  [Type.Binary]: Binary,
  [Type.Bool]: Bool,
  [Type.Date]: Date_,
  [Type.Decimal]: Decimal,
  [Type.Dictionary]: Dictionary,
  [Type.Duration]: Duration,
  [Type.FixedSizeBinary]: FixedSizeBinary,
  [Type.FixedSizeList]: FixedSizeList,
  [Type.Float]: Float,
  [Type.Int]: Int,
  [Type.Interval]: Interval,
  [Type.List]: List,
  [Type.Map]: Map_,
  [Type.Null]: Null,
  [Type.Struct]: Struct,
  [Type.Time]: Time,
  [Type.Timestamp]: Timestamp,
  [Type.Union]: Union,
  [Type.Utf8]: Utf8,
};

function reviveType(clone: DataType): DataType {
  const typeClass = CLASSES[clone.typeId];
  if (!typeClass) throw new TypeError(`The Arrow type ${Type[clone.typeId]} cannot leave the worker.`);
  const type = Object.assign(Object.create(typeClass.prototype), clone);
  if (clone.children) type.children = clone.children.map(reviveField);
  if (clone.typeId === Type.Dictionary) {
    type.indices = reviveType(type.indices);
    type.dictionary = reviveType(type.dictionary);
  }
  return type;
}

/** Gives a cloned field, and every type within it, its class back. */
export function reviveField(clone: Field): Field {
  return new Field(clone.name, reviveType(clone.type), clone.nullable, clone.metadata);
}

type View = ArrayBufferView & { slice(): View };

export interface WireData {
  type: DataType;
  offset: number;
  length: number;
  nullCount: number;
  buffers: (View | undefined)[];
  children: WireData[];
  dictionary?: WireData[];
}

/** Below this a copy costs nothing, and the buffer may be a constant that the engine uses again. */
const SMALLEST_MOVED = 1024;

/**
 * Flattens `data` and adds its buffers to `transfer`, after which it must not be used.
 * A dictionary is copied, since other batches share it.
 */
export function packData(data: Data, transfer: Set<ArrayBufferLike>, isShared = false): WireData {
  function movable(view: View | undefined): View | undefined {
    if (!view) return undefined;
    const isOwn = !isShared && view.byteLength >= SMALLEST_MOVED && view.byteLength === view.buffer.byteLength;
    const moved = isOwn ? view : view.slice();
    transfer.add(moved.buffer);
    return moved;
  }
  return {
    type: data.type,
    offset: data.offset,
    length: data.length,
    nullCount: data.nullCount,
    buffers: [data.valueOffsets, data.values, data.nullBitmap, data.typeIds].map(movable),
    children: data.children.map((child) => packData(child, transfer, isShared)),
    dictionary: data.dictionary?.data.map((part) => packData(part, transfer, true)),
  };
}

export function unpackData(wire: WireData): Data {
  const { offset, length, nullCount, buffers, children, dictionary } = wire;
  const entries = dictionary && new Vector(dictionary.map(unpackData));
  const [offsets, values, validity, typeIds] = buffers;
  const parts = { offset, length, nullCount, offsets, values, validity, typeIds };
  return makeArray({ ...parts, type: reviveType(wire.type), children: children.map(unpackData), dictionary: entries });
}

/** Rows on their way between workers: some chunks, each with an array for each column. */
export interface WireChunks {
  readonly chunks: readonly (readonly WireData[])[];
  /** For the transfer list. */
  readonly buffers: readonly ArrayBuffer[];
}

export function packChunks(chunks: readonly (readonly Data[])[]): WireChunks {
  const moved = new Set<ArrayBuffer>();
  return { chunks: chunks.map((arrays) => arrays.map((data) => packData(data, moved))), buffers: [...moved] };
}

export const unpackChunks = (all: readonly WireChunks[]): Data[][] =>
  all.flatMap(({ chunks }) => chunks.map((arrays) => arrays.map(unpackData)));
