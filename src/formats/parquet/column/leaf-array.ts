// The last step of a value's way: from a buffer as stored to an Arrow array outside wasm.

import { type Data, DataType, Dictionary, Int32, Vector } from 'apache-arrow';
import { makeArray } from '../../../arrow/array.ts';
import { isBytes } from '../../../arrow/fields.ts';
import { int32sOf, type OutputAllocator, valuesOf } from '../../../kernels/batch-memory.ts';
import { check } from '../../../kernels/status.ts';
import { valuesType } from '../../../paths/field.ts';
import type { ValueBuffer } from '../encodings/value-buffer.ts';
import type { Leaf } from '../schema/nodes.ts';
import type { Workspace } from '../workspace.ts';

/** The slots of an array that has nulls. */
export interface Slots {
  readonly length: number;
  /** The address of the validity bitmap. */
  readonly validity: number;
}

/** Values of one width, in wasm memory. */
interface Fixed {
  readonly address: number;
  readonly width: number;
}

export const bitmapBytes = (bits: number): number => Math.ceil(bits / 8);

/** The first `count` of `values`, spread over `slots` if there are nulls. */
export function leafArray(
  workspace: Workspace,
  allocator: OutputAllocator,
  leaf: Leaf,
  values: ValueBuffer,
  count: number,
  slots?: Slots,
): Data {
  const { wasm, scratch } = workspace;
  const type = valuesType(leaf.field);
  const length = slots?.length ?? count;
  if (DataType.isNull(type)) return makeArray({ type, length, nullCount: length });
  const validity = slots && allocator.copyOut(slots.validity, bitmapBytes(length));
  const nullCount = length - count;

  if (isBytes(type)) {
    values.reserveOffsets(0);
    let offsets = values.offsets.address;
    if (slots) {
      const expanded = scratch.second.reserve(4 * (length + 1));
      wasm.kernels.expandOffsets(offsets, slots.validity, length, expanded);
      offsets = expanded;
    }
    const valueOffsets = int32sOf(allocator.copyOut(offsets, 4 * (length + 1)));
    const bytes = allocator.copyOut(values.data.address, values.bytesOf(count));
    return makeArray({ type, length, nullCount, validity, offsets: valueOffsets, values: bytes });
  }

  const { address, width } = expand(workspace, convert(workspace, leaf, values, count), slots);
  if (DataType.isBool(type)) {
    const bits = scratch.first.reserve(bitmapBytes(length));
    wasm.kernels.packAtLeast(address, length, 1, bits);
    return makeArray({ type, length, nullCount, validity, values: allocator.copyOut(bits, bitmapBytes(length)) });
  }
  const array = valuesOf(type, allocator.copyOut(address, length * width));
  leaf.rebase?.all(array);
  return makeArray({ type, length, nullCount, validity, values: array });
}

/** As `leafArray`, for the u32 indices at `address` into `entries`. */
export function dictionaryArray(
  workspace: Workspace,
  allocator: OutputAllocator,
  leaf: Leaf,
  entries: Data,
  address: number,
  count: number,
  slots?: Slots,
): Data {
  const type = DataType.isDictionary(leaf.field.type)
    ? leaf.field.type
    : new Dictionary(leaf.field.type, new Int32(), -1 - leaf.column);
  const length = slots?.length ?? count;
  const validity = slots && allocator.copyOut(slots.validity, bitmapBytes(length));
  const values = int32sOf(allocator.copyOut(expand(workspace, { address, width: 4 }, slots).address, 4 * length));
  return makeArray({ type, length, nullCount: length - count, validity, values, dictionary: new Vector([entries]) });
}

function expand({ wasm, scratch }: Workspace, values: Fixed, slots: Slots | undefined): Fixed {
  if (!slots) return values;
  const address = scratch.second.reserve(slots.length * values.width);
  wasm.kernels.expandValues(values.address, slots.validity, slots.length, values.width, address);
  return { address, width: values.width };
}

function convert({ wasm: { kernels }, scratch }: Workspace, leaf: Leaf, values: ValueBuffer, count: number): Fixed {
  const source = values.data.address;
  if (leaf.conversion === 'none') return { address: source, width: leaf.width };
  const width = leaf.conversion === 'int96' ? 8 : leaf.conversion === 'interval' ? 16 : leaf.field.type.bitWidth / 8;
  const address = scratch.first.reserve(count * width);
  switch (leaf.conversion) {
    case 'narrow':
      check(kernels.narrowIntegers(source, count, width, address), 'the column');
      break;
    case 'integer decimal':
      kernels.widenDecimals(source, count, leaf.width, address);
      break;
    case 'big-endian decimal':
      check(kernels.swapDecimals(source, values.offsets.address, leaf.width, count, width, address), 'the column');
      break;
    case 'int96':
      kernels.int96ToMicros(source, count, address);
      break;
    case 'interval':
      kernels.widenIntervals(source, count, address);
      break;
  }
  return { address, width };
}
