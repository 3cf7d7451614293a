// `ArrayEncoding`: how the pages of 2.0 are stored.

import type { Scheme } from '../decode/decompress.ts';
import { unknownEncoding } from '../decode/encoding.ts';
import type { Message } from '../protobuf.ts';

/** Each row's end offset, raised by `nullAdjustment` if the row is null. */
export interface Ends {
  readonly ends: ArrayEncoding;
  readonly nullAdjustment: number;
}

export type ArrayEncoding =
  | { readonly kind: 'flat'; readonly bits: number; readonly buffer: number; readonly scheme?: Scheme }
  | { readonly kind: 'nullable'; readonly validity: ArrayEncoding; readonly inner: ArrayEncoding }
  | { readonly kind: 'all null' }
  | { readonly kind: 'struct' }
  | { readonly kind: 'vector'; readonly items: number; readonly inner: ArrayEncoding }
  | ({ readonly kind: 'list'; readonly items: number } & Ends)
  | ({ readonly kind: 'variable'; readonly inner: ArrayEncoding } & Ends)
  | {
      readonly kind: 'dictionary';
      readonly count: number;
      readonly entries: ArrayEncoding;
      readonly inner: ArrayEncoding;
    }
  | { readonly kind: 'FSST'; readonly table: Uint8Array; readonly inner: ArrayEncoding }
  | { readonly kind: 'packed struct'; readonly buffer: number };

const UNREAD: Record<number, string> = {
  10: 'Bitpacked',
  11: 'FixedSizeBinary',
  12: 'BitpackedForNonNeg',
  13: 'Constant',
};
const SCHEMES = new Map<string, Scheme | undefined>([
  ['', undefined],
  ['none', undefined],
  ['zstd', 'Zstandard'],
  ['lz4', 'LZ4'],
]);

export function parseArrayEncoding(choice: Message): ArrayEncoding {
  const message = choice.message(choice.case);
  const inner = (field: number, parent = message): ArrayEncoding => parseArrayEncoding(parent.message(field));
  switch (choice.case) {
    case 1: {
      const scheme = message.message(3).text(1);
      if (!SCHEMES.has(scheme)) throw unknownEncoding(`of compression scheme \`${scheme}\``);
      return {
        kind: 'flat',
        bits: message.count(1),
        buffer: pageBuffer(message.message(2)),
        scheme: SCHEMES.get(scheme),
      };
    }
    case 2: {
      if (message.case === 3) return { kind: 'all null' };
      const parts = message.message(message.case);
      return message.case === 1
        ? inner(1, parts)
        : { kind: 'nullable', validity: inner(1, parts), inner: inner(2, parts) };
    }
    case 3:
      return { kind: 'vector', items: message.count(1), inner: inner(2) };
    case 4:
      return { kind: 'list', ends: inner(1), nullAdjustment: message.count(2), items: message.count(3) };
    case 5:
      return { kind: 'struct' };
    case 6:
      return { kind: 'variable', ends: inner(1), inner: inner(2), nullAdjustment: message.count(3) };
    case 7:
      return { kind: 'dictionary', inner: inner(1), entries: inner(2), count: message.count(3) };
    case 8:
      return { kind: 'FSST', inner: inner(1), table: message.bytes(2) };
    case 9:
      return { kind: 'packed struct', buffer: pageBuffer(message.message(2)) };
    default:
      throw unknownEncoding(UNREAD[choice.case] ?? `number ${choice.case}`);
  }
}

function pageBuffer(buffer: Message): number {
  if (buffer.count(2) !== 0) throw unknownEncoding('of buffers outside the page');
  return buffer.count(1);
}
