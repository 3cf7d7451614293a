// `PageLayout`: how a page of 2.1 or 2.2 arranges its levels and values.

import { corrupt, unsupported } from '../../errors.ts';
import { type Encoding, type Framing, parseEncoding, parseFraming } from '../decode/encoding.ts';
import type { Message } from '../protobuf.ts';

export interface MiniBlock {
  readonly kind: 'mini-block';
  readonly layers: readonly number[];
  readonly rep?: Encoding;
  readonly def?: Encoding;
  readonly values: Encoding;
  readonly dictionary?: { readonly encoding: Encoding; readonly count: number };
  readonly valueBuffers: number;
  readonly indexDepth: number;
  readonly slots: number;
  /** The bytes of an entry in the chunk table, and of a value buffer's size. */
  readonly wordSize: number;
}

export interface FullZip extends Framing {
  readonly kind: 'full-zip';
  readonly layers: readonly number[];
  readonly repBits: number;
  readonly defBits: number;
  readonly entries: number;
  readonly values: Encoding;
}

export interface Constant {
  readonly kind: 'constant';
  readonly layers: readonly number[];
  readonly value?: Uint8Array;
  /** Repetition, then definition. Without an encoding they are plain. */
  readonly levels: readonly { readonly encoding?: Encoding; readonly count: number }[];
}

export type PageLayout =
  | MiniBlock
  | FullZip
  | Constant
  | { readonly kind: 'blob'; readonly layers: readonly number[]; readonly inner: PageLayout };

export function parsePageLayout(choice: Message): PageLayout {
  const message = choice.message(choice.case);
  const optional = (field: number): Encoding | undefined =>
    message.has(field) ? parseEncoding(message.message(field)) : undefined;
  switch (choice.case) {
    case 1: {
      const entries = optional(4);
      return {
        kind: 'mini-block',
        layers: message.counts(6),
        rep: optional(1),
        def: optional(2),
        values: parseEncoding(message.message(3)),
        dictionary: entries && { encoding: entries, count: message.count(5) },
        valueBuffers: message.count(7),
        indexDepth: message.count(8),
        slots: message.count(9),
        wordSize: message.count(10) === 0 ? 2 : 4,
      };
    }
    case 2:
      return {
        kind: 'constant',
        layers: message.counts(5),
        value: message.has(6) ? message.bytes(6) : undefined,
        levels: [0, 1].map((i) => ({ encoding: optional(7 + i), count: message.count(9 + i) })),
      };
    case 3: {
      const [repBits, defBits] = [message.count(1), message.count(2)];
      if (Math.max(repBits, defBits) > 16) throw corrupt('the levels are wider than 16 bits');
      return {
        kind: 'full-zip',
        layers: message.counts(8),
        repBits,
        defBits,
        ...parseFraming(message, 3, 4),
        entries: message.count(5),
        values: parseEncoding(message.message(7)),
      };
    }
    case 4:
      return { kind: 'blob', layers: message.counts(2), inner: parsePageLayout(message.message(1)) };
    default:
      throw unsupported(`Marquetry cannot read the Lance page layout ${choice.case === 5 ? 'Sparse' : choice.case}`);
  }
}
