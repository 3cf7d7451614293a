import { compareBytes } from '../../../io/compare-bytes.ts';
import { MAX_BOUND_BYTES, type Order } from './storage.ts';
import type { Values } from './values.ts';
import type { Workbench } from './workbench.ts';

/** The least and greatest of some values, as stored. A long one has only one byte more than a bound may. */
export interface Extremes {
  readonly min: Uint8Array;
  readonly max: Uint8Array;
  /** Unless this is 0, `min` and `max` mean nothing. */
  readonly nans: number;
}

export function findExtremes(bench: Workbench, order: Order, { address, count, width }: Values): Extremes | undefined {
  if (count === 0 || order === 'none') return undefined;
  const { wasm } = bench;
  const out = bench.extremes.reserve(16);
  let nans = 0;
  if (order === 'float') nans = wasm.kernels.floatExtremes(address, count, width, out);
  else if (isInteger(order)) wasm.kernels.integerExtremes(address, count, width, order === 'signed', out);
  else wasm.kernels.byteExtremes(address, count, width, order === 'big-endian', out);
  const valueAt = (span: number): Uint8Array =>
    wasm.copyOut(wasm.view.getUint32(span, true), Math.min(wasm.view.getUint32(span + 4, true), MAX_BOUND_BYTES + 1));
  return { min: valueAt(out), max: valueAt(out + 8), nans };
}

export function mergeExtremes(order: Order, a: Extremes | undefined, b: Extremes | undefined): Extremes | undefined {
  if (!a || !b) return a ?? b;
  return {
    min: compareStored(order, a.min, b.min) <= 0 ? a.min : b.min,
    max: compareStored(order, a.max, b.max) >= 0 ? a.max : b.max,
    nans: a.nans + b.nans,
  };
}

export const compareStored = (order: Order, a: Uint8Array, b: Uint8Array): number =>
  compareBytes(sortKey(order, a), sortKey(order, b));

const isInteger = (order: Order): boolean => order === 'signed' || order === 'unsigned';

/** Bytes that sort as the value does. */
function sortKey(order: Order, value: Uint8Array): Uint8Array {
  if (order === 'bytes' || order === 'text') return value;
  const key = order === 'big-endian' ? value.slice() : value.toReversed();
  if (order === 'float' && key[0] >= 0x80) return key.map((byte) => ~byte);
  if (order !== 'unsigned') key[0] ^= 0x80;
  return key;
}
