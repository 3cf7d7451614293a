// Each function trusts that the value at `at` has passed `endOf` and is of a type that the function names.

import { uintAt } from './cursor.ts';
import { Code, isDecimalCode, PAYLOAD_BYTES } from './types.ts';

const scratch = new DataView(new ArrayBuffer(8));

function signedAt(bytes: Uint8Array, at: number, width: number): number {
  const unused = 32 - 8 * width;
  return (uintAt(bytes, at, width) << unused) >> unused;
}

/**
 * An integer, float, double, date, time or timestamp, or a decimal's unscaled digits. Allocates nothing.
 * An integer is exact if the result is a safe integer; otherwise ask `bigintAt`.
 */
export function numberAt(bytes: Uint8Array, at: number): number {
  const code = bytes[at] >> 2;
  if (code === Code.float || code === Code.double) {
    for (let i = 0; i < PAYLOAD_BYTES[code]; i++) scratch.setUint8(i, bytes[at + 1 + i]);
    return code === Code.float ? scratch.getFloat32(0, true) : scratch.getFloat64(0, true);
  }
  const start = at + (isDecimalCode(code) ? 2 : 1);
  const end = at + 1 + PAYLOAD_BYTES[code];
  if (end - start <= 4) return signedAt(bytes, start, end - start);
  let value = signedAt(bytes, end - 4, 4);
  for (let word = end - 8; word >= start; word -= 4) value = value * 2 ** 32 + uintAt(bytes, word, 4);
  return value;
}

/** An integer, date, time or timestamp, or a decimal's unscaled digits. */
export function bigintAt(bytes: Uint8Array, at: number): bigint {
  const near = numberAt(bytes, at);
  if (Number.isSafeInteger(near)) return BigInt(near);
  const code = bytes[at] >> 2;
  const start = at + (isDecimalCode(code) ? 2 : 1);
  const end = at + 1 + PAYLOAD_BYTES[code];
  let value = BigInt(signedAt(bytes, end - 4, 4));
  for (let word = end - 8; word >= start; word -= 4) value = (value << 32n) | BigInt(uintAt(bytes, word, 4));
  return value;
}

/** A decimal's scale. */
export const scaleAt = (bytes: Uint8Array, at: number): number => bytes[at + 1];
