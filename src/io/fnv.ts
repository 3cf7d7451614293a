import { utf8 } from './utf8.ts';

/** 64-bit FNV-1a, as 16 hexadecimal digits. It is slow, and meant for a few kilobytes. */
export function fnv1a(parts: readonly Uint8Array[]): string {
  let hash = 0xcbf29ce484222325n;
  for (const part of parts) for (const byte of part) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}

/** A short text that stands for a value of plain JSON. */
export const digestOf = (value: unknown): string => fnv1a([utf8(JSON.stringify(value))]);
