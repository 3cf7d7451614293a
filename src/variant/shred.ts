// Deals Variants into typed columns, a column at a time, from the root down.
// https://github.com/apache/parquet-format/blob/master/VariantShredding.md

import { Binary, type Data, DataType } from 'apache-arrow';
import { makeArray } from '../arrow/array.ts';
import { isBytes } from '../arrow/fields.ts';
import { corrupt } from '../errors.ts';
import { REPEATED_KEY } from './faults.ts';
import { roundDecimals } from './json-numbers.ts';
import { inKeyOrder } from './keys.ts';
import { checkVariantType, typedCode } from './shape.ts';
import { type Shredding, shreddedType } from './shredding.ts';
import { Code, isDecimalCode, isIntegerCode, PAYLOAD_BYTES } from './types.ts';
import { isPlain, unshred, variantWith } from './unshred.ts';
import { ENTRY_BYTES, loadVariantWasm, Workspace } from './workspace.ts';

export interface ShredOptions {
  /** Keeps in `value` an integer or decimal that is narrower than its column, and so would come back wider. */
  readonly exactTypes?: boolean;
  /** Says that the Variants came from JSON, so that a decimal goes in a double column if it keeps every digit there. */
  readonly jsonNumbers?: boolean;
}

/** The slots of one group: its values, and the metadata of each. */
interface Slots {
  readonly values: number;
  readonly keys: number;
}

/**
 * Gives Variants, however they are shredded now, as a struct of `shreddedType(shredding)`.
 * A value that does not fit its column stays in `value`. Throws a DataError if any is invalid.
 */
export async function shred(variants: Data, shredding: Shredding, options: ShredOptions = {}): Promise<Data> {
  if (shredding.type === 'variant') return unshred(variants);
  checkVariantType(variants.type);
  const type = shreddedType(shredding);
  const whole = isPlain(variants) ? variants : await unshred(variants);
  const parts = new Workspace(await loadVariantWasm(), whole.length).use((space) => {
    const keys = space.keysOf(whole);
    return splitGroup(space, type.children[2].type, { values: space.valuesOf(whole, keys), keys }, options);
  });
  return variantWith(whole, type, parts);
}

/** A group's `value`, and its `typed_value` if it has a `type`. */
function splitGroup(space: Workspace, type: DataType | undefined, slots: Slots, options: ShredOptions): Data[] {
  if (!type) return [binaries(space, new Binary(), slots.values, false)];
  const typed = space.alloc(space.count * 4);
  const code = typedCode(type);
  const narrowest = isIntegerCode(code) ? Code.int8 : isDecimalCode(code) ? Code.decimal4 : code;
  const last = code === Code.true ? Code.false : code;
  if (code === Code.double && options.jsonNumbers) roundDecimals(space, slots.values);
  space.kernels.takeTyped(slots.values, space.count, options.exactTypes ? code : narrowest, last, typed);
  const split = code === Code.object ? objects : code === Code.array ? arrays : primitives;
  const column = split(space, type, typed, slots, options);
  return [binaries(space, new Binary(), slots.values, false), column];
}

function childGroup(parent: Workspace, count: number, group: DataType, slots: Slots, options: ShredOptions): Data {
  const parts = new Workspace(parent.wasm, count).use((space) =>
    splitGroup(space, group.children[1]?.type, slots, options),
  );
  return makeArray({ type: group, length: count, children: parts });
}

/** What an array says of its rows, if those of the empty slots are null. */
function rowsOf(space: Workspace, slots: number): { length: number; nullCount: number; validity: Uint8Array } {
  const size = (space.count + 7) >> 3;
  const bits = space.alloc(size);
  const filled = space.kernels.packSlots(slots, space.count, bits);
  return { length: space.count, nullCount: space.count - filled, validity: space.wasm.copyOut(bits, size) };
}

function binaries(space: Workspace, type: DataType, slots: number, contentOnly: boolean): Data {
  const { kernels, count } = space;
  const rows = rowsOf(space, slots);
  const offsets = space.alloc((count + 1) * 4);
  const bytes = space.alloc(kernels.totalSize(slots, count));
  const size = kernels.gatherBytes(slots, count, contentOnly, offsets, bytes);
  return makeArray({ type, ...rows, offsets: space.copyOffsets(offsets), values: space.wasm.copyOut(bytes, size) });
}

function primitives(space: Workspace, type: DataType, typed: number, { values }: Slots): Data {
  const { kernels, count } = space;
  if (isBytes(type)) return binaries(space, type, typed, true);
  if (DataType.isDecimal(type)) {
    const limit = 10n ** BigInt(type.precision);
    kernels.returnMisfits(values, count, type.scale, BigInt.asUintN(64, limit), limit >> 64n, typed);
  }
  const rows = rowsOf(space, typed);
  if (DataType.isBool(type)) {
    kernels.keepTrue(typed, count);
    return makeArray({ type, ...rows, values: rowsOf(space, typed).validity });
  }
  const width = DataType.isDecimal(type) ? 16 : PAYLOAD_BYTES[typedCode(type)];
  const out = space.alloc(count * width);
  kernels.gatherFixed(typed, count, width, out);
  const data = new type.ArrayType(space.wasm.copyOut(out, count * width).buffer);
  return makeArray({ type, ...rows, values: data });
}

function arrays(space: Workspace, type: DataType, typed: number, { keys }: Slots, options: ShredOptions): Data {
  const { kernels, count } = space;
  const offsets = space.alloc((count + 1) * 4);
  const total = kernels.countItems(typed, count, offsets);
  const items = { values: space.alloc(total * 4), keys: space.alloc(total * 4) };
  kernels.splitArrays(typed, count, items.values);
  kernels.spreadSlots(keys, count, offsets, items.keys);
  const child = childGroup(space, total, type.children[0].type, items, options);
  return makeArray({ type, ...rowsOf(space, typed), offsets: space.copyOffsets(offsets), children: [child] });
}

function objects(
  space: Workspace,
  type: DataType,
  typed: number,
  { values, keys }: Slots,
  options: ShredOptions,
): Data {
  const { kernels, count } = space;
  const order = inKeyOrder(type.children.map(({ name }) => name));
  const names = space.load(Uint32Array.from(order.flatMap((index) => space.loadName(type.children[index].name))));
  const fields = space.emptySlots(order.length * count);
  const scratch = space.alloc(kernels.mostFields(typed, count) * ENTRY_BYTES);
  const rest = space.alloc(kernels.totalSize(typed, count));
  if (kernels.splitObjects(typed, keys, count, names, order.length, fields, values, scratch, rest) < 0)
    throw corrupt(REPEATED_KEY);
  const children = new Array<Data>(order.length);
  for (const [rank, index] of order.entries()) {
    const slots = { values: fields + rank * count * 4, keys };
    children[index] = childGroup(space, count, type.children[index].type, slots, options);
  }
  return makeArray({ type, ...rowsOf(space, typed), children });
}
