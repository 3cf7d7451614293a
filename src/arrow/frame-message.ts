import { Message } from 'apache-arrow';

export const CONTINUATION = -1;
export const PREFIX_BYTES = 8;

/** An IPC message with its prefix and padding, followed by room for its body. */
export function frameMessage(message: Message): Uint8Array {
  const metadata = Message.encode(message);
  const padded = Math.ceil(metadata.length / 8) * 8;
  const bytes = new Uint8Array(PREFIX_BYTES + padded + message.bodyLength);
  new Int32Array(bytes.buffer, 0, 2).set([CONTINUATION, padded]);
  bytes.set(metadata, PREFIX_BYTES);
  return bytes;
}
