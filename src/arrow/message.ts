// The framing of Arrow's Message.fbs.

import { unsupported } from '../errors.ts';
import { FlatTable, malformed, viewOf } from './flatbuffer.ts';

export const MessageKind = { schema: 1, dictionary: 2, batch: 3 } as const;

/** The number that stands for version 4, of Arrow 0.8, the oldest that is laid out as today's is. */
export const METADATA_V4 = 3;
const METADATA_V5 = 4;

export interface Message {
  readonly version: number;
  readonly kind: number;
  readonly header: FlatTable;
  readonly bodyLength: number;
}

/** Where the flatbuffer lies in a message that starts with `head`: after its length and, since Arrow 0.15, a marker. */
export function frameOf(head: Uint8Array): { start: number; end: number } {
  const view = viewOf(head);
  const start = head.length >= 4 && view.getInt32(0, true) === -1 ? 8 : 4;
  if (head.length < start) throw malformed();
  return { start, end: start + view.getUint32(start - 4, true) };
}

export function parseMessage(bytes: Uint8Array): Message {
  const { start, end } = frameOf(bytes);
  const message = FlatTable.root(bytes.subarray(start, end));
  const [version, header] = [message.int16(0), message.table(2)];
  if (!header) throw malformed();
  if (version !== METADATA_V4 && version !== METADATA_V5) {
    throw unsupported(`the Arrow metadata has version ${version + 1}, and Marquetry reads 4 and 5`);
  }
  return { version, kind: message.uint8(1), header, bodyLength: message.size(3) };
}
