// `CompressiveEncoding`: how the values and levels of 2.1 and 2.2 pages are stored.

import { corrupt, unsupported } from '../../errors.ts';
import type { Message } from '../protobuf.ts';
import type { Scheme } from './decompress.ts';

export type Encoding =
  | { readonly kind: 'flat'; readonly bits: number }
  | { readonly kind: 'variable'; readonly offsetSize: number }
  | { readonly kind: 'all null' }
  /** Without `width`, each block starts with its own. */
  | { readonly kind: 'bit packing'; readonly size: number; readonly width?: number }
  | { readonly kind: 'RLE'; readonly size: number; readonly lengthSize: number }
  | { readonly kind: 'byte-stream-split'; readonly size: number }
  | { readonly kind: 'FSST'; readonly table: Uint8Array; readonly inner: Encoding }
  | { readonly kind: 'general'; readonly scheme: Scheme; readonly inner: Encoding }
  | { readonly kind: 'vector'; readonly items: number; readonly hasValidity: boolean; readonly inner: Encoding }
  | { readonly kind: 'packed struct'; readonly sizes: readonly number[]; readonly inner: Encoding }
  | { readonly kind: 'variable packed struct'; readonly fields: readonly (Framing & { readonly inner: Encoding })[] };

/** A value is `size` bytes wide, or follows a length of `lengthSize` bytes. The other is 0. */
export interface Framing {
  readonly size: number;
  readonly lengthSize: number;
}

const UNREAD: Record<number, string> = { 7: 'Dictionary', 14: 'Range', 15: 'Delta' };
const SCHEMES: Record<number, Scheme> = { 1: 'LZ4', 2: 'Zstandard' };

export const unknownEncoding = (name: string): Error => unsupported(`Marquetry cannot read the Lance encoding ${name}`);

export function parseEncoding(choice: Message): Encoding {
  const message = choice.message(choice.case);
  const inner = (field: number): Encoding => parseEncoding(message.message(field));
  const flatBits = (field: number): number => {
    const encoding = inner(field);
    if (encoding.kind !== 'flat') throw unknownEncoding(`${encoding.kind} inside another`);
    return encoding.bits;
  };
  if ([1, 2, 5].includes(choice.case) && message.has(2)) throw unknownEncoding('BufferCompression');
  switch (choice.case) {
    case 1:
      return { kind: 'flat', bits: message.count(1) };
    case 2:
      return { kind: 'variable', offsetSize: wordSize(flatBits(1)) };
    case 3:
      if (message.has(1)) throw unknownEncoding('Constant');
      return { kind: 'all null' };
    case 4:
      return { kind: 'bit packing', size: wordSize(message.count(1)), width: flatBits(3) };
    case 5:
      return { kind: 'bit packing', size: wordSize(message.count(1)) };
    case 6:
      return { kind: 'FSST', table: message.bytes(1), inner: inner(2) };
    case 8:
      return { kind: 'RLE', size: wordSize(flatBits(1)), lengthSize: wordSize(flatBits(2)) };
    case 9:
      return { kind: 'byte-stream-split', size: wordSize(flatBits(1)) };
    case 10: {
      const scheme = message.message(1).count(1);
      if (!SCHEMES[scheme]) throw unknownEncoding(`of compression scheme ${scheme}`);
      return { kind: 'general', scheme: SCHEMES[scheme], inner: inner(3) };
    }
    case 11:
      return { kind: 'vector', items: message.count(1), hasValidity: message.count(3) !== 0, inner: inner(2) };
    case 12:
      return { kind: 'packed struct', sizes: message.counts(1).map(wholeBytes), inner: inner(2) };
    case 13: {
      const fields = message
        .messages(1)
        .map((field) => ({ ...parseFraming(field, 2, 3), inner: parseEncoding(field.message(1)) }));
      return { kind: 'variable packed struct', fields };
    }
    default:
      throw unknownEncoding(UNREAD[choice.case] ?? `number ${choice.case}`);
  }
}

export function parseFraming(message: Message, valueBits: number, lengthBits: number): Framing {
  if (message.has(lengthBits)) return { size: 0, lengthSize: wordSize(message.count(lengthBits)) };
  return { size: wholeBytes(message.count(valueBits)), lengthSize: 0 };
}

export function wordSize(bits: number): number {
  if (![8, 16, 32, 64].includes(bits)) throw unknownEncoding(`of ${bits}-bit words`);
  return bits / 8;
}

export function wholeBytes(bits: number): number {
  if (bits >= 2 ** 32) throw corrupt(`a value is said to have ${bits} bits`);
  if (bits % 8 !== 0) throw unknownEncoding(`of values that end within a byte`);
  return bits / 8;
}

/** About how many times larger strings are than what is stored of them. */
export function expansionOf(encoding: Encoding): number {
  if (encoding.kind === 'general') return 4 * expansionOf(encoding.inner);
  return encoding.kind === 'FSST' ? 3 : 1;
}
