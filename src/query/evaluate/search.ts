// The search box: text anywhere in a row, in any case.

import { type Data, DataType, type Field, type RecordBatch } from 'apache-arrow';
import { valuesType } from '../../paths/field.ts';
import { codeAt, contentAt, endOf, itemAt, lengthAt } from '../../variant/cursor.ts';
import { MAX_VARIANT_DEPTH } from '../../variant/faults.ts';
import { isVariant, VALUE } from '../../variant/field.ts';
import { Code } from '../../variant/types.ts';
import { laneOf, startOf } from './lanes.ts';
import { compileLike, isLike, type LikePattern } from './like.ts';
import type { Mask } from './tester.ts';

const isResidual = (field: Field, inVariant: boolean): boolean =>
  inVariant && field.name === VALUE && DataType.isBinary(valuesType(field));

/** The position paths of all that can hold text. */
export function textLeaves(fields: readonly Field[], inVariant = false): number[][] {
  return fields.flatMap((field, position) => {
    const type = valuesType(field);
    if (DataType.isUtf8(type) || isResidual(field, inVariant)) return [[position]];
    const below = DataType.isUnion(type) ? [] : textLeaves(type.children ?? [], inVariant || isVariant(field));
    const isReadWhole = DataType.isMap(type) || type !== field.type;
    return isReadWhole && below.length > 0 ? [[position]] : below.map((path) => [position, ...path]);
  });
}

/** Returns the function that marks a batch's rows that hold `text`. The keys of a Variant's objects are not searched. */
export function searchFor(text: string): (batch: RecordBatch) => Mask {
  const pattern = compileLike(`%${text.replace(/[%_\\]/g, '\\$&')}%`, true, '\\');
  const dictionaries = new WeakMap<Data, Mask>();

  function searchEntries(field: Field, entries: Data, inVariant: boolean): Mask {
    const { type, values: bytes, valueOffsets: offsets } = entries;
    const mask = new Uint8Array(entries.length);
    if (DataType.isUtf8(type) || isResidual(field, inVariant)) {
      const holds = DataType.isUtf8(type) ? isLike : variantHolds;
      for (let row = 0; row < mask.length; row++) mask[row] = +holds(pattern, bytes, offsets[row], offsets[row + 1]);
    } else if (DataType.isStruct(type)) {
      for (const [i, child] of entries.children.entries())
        search(type.children[i], child, inVariant || isVariant(field), mask);
    } else if (entries.children.length > 0 && !DataType.isUnion(type)) {
      const [items] = entries.children;
      const found = search(type.children[0], items, inVariant, new Uint8Array(items.length));
      for (let row = 0; row < mask.length; row++)
        for (let item = startOf(entries, row); item < startOf(entries, row + 1); item++) mask[row] |= found[item];
    }
    return mask;
  }

  function search(field: Field, data: Data, inVariant: boolean, mask: Mask): Mask {
    const { entries, slots } = laneOf(field, data);
    const found = dictionaries.get(entries) ?? searchEntries(field, entries, inVariant);
    if (data.dictionary) dictionaries.set(entries, found);
    for (let slot = 0; slot < mask.length; slot++) if (slots[slot] >= 0) mask[slot] |= found[slots[slot]];
    return mask;
  }

  return ({ schema, data, numRows }) => {
    const mask = new Uint8Array(numRows);
    for (const [i, column] of data.children.entries()) search(schema.fields[i], column, false, mask);
    return mask;
  };
}

function variantHolds(pattern: LikePattern, bytes: Uint8Array, start: number, end: number): boolean {
  // Values that overlap must not take more steps than there are bytes.
  let unspent = end - start;
  function holds(at: number, limit: number, depth: number): boolean {
    const stop = unspent-- > 0 && depth <= MAX_VARIANT_DEPTH ? endOf(bytes, at, limit) : -1;
    const code = stop < 0 ? Code.null : codeAt(bytes, at);
    if (code === Code.string) {
      unspent -= stop - at - 1;
      return isLike(pattern, bytes, contentAt(bytes, at), stop);
    }
    for (let index = 0, length = code < Code.object ? 0 : lengthAt(bytes, at); index < length && unspent > 0; index++)
      if (holds(itemAt(bytes, at, index), stop, depth + 1)) return true;
    return false;
  }
  return holds(start, end, 0);
}
