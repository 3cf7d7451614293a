// Decoded values in wasm memory, and their last step: the copy out into an Arrow array.

import { type Data, DataType } from 'apache-arrow';
import { newBitmap } from '../../../arrow/bitmap.ts';
import { isBytes } from '../../../arrow/fields.ts';
import { nullsOf } from '../../../arrow/nulls.ts';
import { corrupt } from '../../../errors.ts';
import { arrayOf, fixedBytes, withValidity } from '../arrays.ts';
import type { Workspace } from './workspace.ts';

export interface FixedValues {
  readonly kind: 'fixed';
  readonly address: number;
  /** A boolean takes a byte. */
  readonly size: number;
}

export interface VariableValues {
  readonly kind: 'variable';
  readonly address: number;
  /** The address of u32 offsets, which start at 0 and have been checked. */
  readonly offsets: number;
}

/** Nulls have a slot, whose contents mean nothing. */
export type Values =
  | FixedValues
  | VariableValues
  /** `flags` is the address of a byte for each item, zero for a null. */
  | { readonly kind: 'vector'; readonly items: number; readonly flags?: number; readonly inner: Values }
  | { readonly kind: 'struct'; readonly fields: readonly Values[] }
  | { readonly kind: 'null' };

export const misfit = (): Error => corrupt("the page's encoding does not fit the column's type");

export function expectKind<Kind extends Values['kind']>(values: Values, kind: Kind): Extract<Values, { kind: Kind }> {
  if (values.kind !== kind) throw misfit();
  return values as Extract<Values, { kind: Kind }>;
}

/** Copies out `count` values from `start` on. */
export function toArrow(
  space: Workspace,
  type: DataType,
  values: Values,
  start: number,
  count: number,
  validity?: Uint8Array,
): Data {
  const { wasm } = space;
  if (values.kind === 'null' || DataType.isNull(type)) return withValidity(nullsOf(type, count), validity);
  if (DataType.isStruct(type)) {
    const { fields } = expectKind(values, 'struct');
    if (fields.length !== type.children.length) throw misfit();
    const children = fields.map((field, i) => toArrow(space, type.children[i].type, field, start, count));
    return arrayOf(type, count, { validity, children });
  }
  if (DataType.isFixedSizeList(type)) {
    const { listSize, valueType } = type;
    const { items, flags, inner } = values.kind === 'fixed' ? asVector(values, listSize) : expectKind(values, 'vector');
    if (items !== listSize) throw misfit();
    const present = flags === undefined ? undefined : space.validity(flags + start * items, count * items);
    const itemValidity = inner.kind === 'null' ? newBitmap(count * items) : present;
    const children = [toArrow(space, valueType, inner, start * items, count * items, itemValidity)];
    return arrayOf(type, count, { validity, children });
  }
  if (isBytes(type)) {
    const { address, offsets: stored } = expectKind(values, 'variable');
    const rebased = space.reserve(4 * (count + 1));
    wasm.kernels.rebaseOffsets(stored + 4 * start, count, rebased);
    const offsets = space.offsets(rebased, count);
    const bytes = wasm.copyOut(address + wasm.view.getUint32(stored + 4 * start, true), offsets[count]);
    return arrayOf(type, count, { validity, offsets, values: bytes });
  }
  const { address, size } = expectKind(values, 'fixed');
  if (size !== fixedBytes(type)) throw misfit();
  if (!DataType.isBool(type))
    return arrayOf(type, count, { validity, values: wasm.copyOut(address + start * size, count * size) });
  return arrayOf(type, count, {
    validity,
    values: space.validity(address + start, count) ?? newBitmap(count).fill(255),
  });
}

/** In a packed struct, a vector is only so many bytes. */
function asVector(values: FixedValues, items: number): Extract<Values, { kind: 'vector' }> {
  return { kind: 'vector', items, inner: { ...values, size: values.size / items } };
}

/** Parts `count` rows into fields of the given sizes. Each field's place follows from all those before it. */
export function splitRows(space: Workspace, rows: FixedValues, sizes: readonly number[], count: number): Values {
  if (sizes.reduce((sum, size) => sum + size, 0) !== rows.size) throw misfit();
  let source = rows.address;
  const fields = sizes.map((size): Values => {
    const address = space.reserve(count * size);
    space.wasm.kernels.copyStrided(source, rows.size, size, count, address);
    source += size;
    return { kind: 'fixed', address, size };
  });
  return { kind: 'struct', fields };
}
