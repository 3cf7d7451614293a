// One key for each row of some columns. Keys are equal where the values are, and otherwise in their order.

import { type Data, DataType, type Field } from 'apache-arrow';
import { withoutDictionary } from '../../arrow/take-indices.ts';
import { isVariant } from '../../arrow/variant-field.ts';
import { overLimit } from '../../errors.ts';
import { valuesType } from '../../paths/field.ts';
import { loadArray, loadSpans, loadValidity } from '../vector/arrays.ts';
import { isSortable } from '../vector/family.ts';
import type { Frame } from '../vector/frame.ts';
import { canonicalTexts } from './canonical-text.ts';
import type { Keys } from './keys.ts';
import { type KeyPart, partOf } from './part.ts';
import { variantKeyParts } from './variant-keys.ts';

export interface KeyColumn {
  readonly field: Field;
  readonly data: Data;
  readonly isDescending?: boolean;
  /** Makes all of a Variant's objects and arrays equal, as a sort has them. */
  readonly tiesContainers?: boolean;
}

/** In wasm memory. */
export interface EncodedKeys {
  readonly words: number;
  /** One more than there are rows. */
  readonly offsets: number;
  readonly wordCount: number;
}

/** The kind of slot for spans of words that are keys already, as in wasm/compute/keys.ts. */
const WORDS = 5;
/** A small batch of indices into a dictionary of long values can stand for any size. */
const MAX_BATCH_WORDS = 2 ** 27;

/** A struct is the keys of its fields, and a list or a map those of its items. */
function nestedPart(frame: Frame, data: Data, active: number): KeyPart {
  const columns = data.children.map((child, i) => ({ field: data.type.children[i], data: child }));
  const isStruct = DataType.isStruct(data.type);
  const inner = isStruct ? frame : frame.resized(data.children[0].length);
  const valid = loadValidity(frame, data, active);
  const { words, offsets } = encodeKeys(inner, columns, isStruct ? valid : inner.filled(1));
  const spans = loadSpans(frame, data);
  frame.kernels.keySpans(spans, valid, frame.length, words, offsets, spans);
  return { slotKind: WORDS, words: 0, tag: 1, values: spans, valid };
}

/** The values that a column adds to a key. Each has a part for each kind of row. */
function valuesOf(frame: Frame, { field, data, tiesContainers }: KeyColumn, active: number): KeyPart[][] {
  if (isVariant(field)) return variantKeyParts(frame, withoutDictionary(data), active, tiesContainers);
  if (isSortable(field)) return [[partOf(loadArray(frame, field, data, active))]];
  if (DataType.isUnion(valuesType(field))) return [[partOf(canonicalTexts(frame, field, data, active))]];
  return [[nestedPart(frame, withoutDictionary(data), active)]];
}

/** Nulls are last in either direction. Rows that are not `active` get the keys of nulls. */
export function encodeKeys(frame: Frame, columns: readonly KeyColumn[], active: number): EncodedKeys {
  const { kernels, length } = frame;
  const values = columns.flatMap((column) =>
    valuesOf(frame, column, active).map((parts) => ({ parts, flip: column.isDescending ? -1 : 0 })),
  );
  const offsets = frame.resized(length + 1).filled(0, 4);
  for (const part of values.flatMap(({ parts }) => parts))
    kernels.addKeySizes(part.slotKind, part.words, part.values, part.valid, length, offsets);
  const wordCount = kernels.keyOffsets(offsets, values.length, length);
  if (wordCount > MAX_BATCH_WORDS)
    throw overLimit('these values are too long to sort or group by', 'Use another column.');
  const [words, ends] = [frame.alloc(4 * wordCount), frame.slots(4)];
  frame.wasm.bytes.copyWithin(ends, offsets, offsets + 4 * length);
  for (const { parts, flip } of values) {
    kernels.appendNulls(length, words, ends);
    for (const part of parts)
      kernels.appendKeys(part.slotKind, part.words, part.tag, flip, part.values, part.valid, length, words, ends);
  }
  return { words, offsets, wordCount };
}

/** Valid until the next allocation. */
export const viewKeys = ({ wasm, length }: Frame, { words, offsets, wordCount }: EncodedKeys): Keys => ({
  words: new Uint32Array(wasm.bytes.buffer, words, wordCount),
  offsets: new Uint32Array(wasm.bytes.buffer, offsets, length + 1),
});

const DIGEST_WORDS = 3;

/** A 96-bit hash of each key, in place of `keys`. These have no order, and two that differ may be equal by rare chance. */
export function digested(frame: Frame, { words, offsets }: EncodedKeys): EncodedKeys {
  const digests = frame.slots(4 * DIGEST_WORDS);
  frame.kernels.digestKeys(words, offsets, frame.length, digests);
  return { words: digests, offsets, wordCount: DIGEST_WORDS * frame.length };
}
