import { DataError } from '../errors.ts';
import type { Reply } from './exchange.ts';
import { contentLengthOf } from './headers.ts';
import type { RemoteOptions } from './options.ts';

const UNASKED_BYTES = 50e6;
/** A browser can move a Blob to disk, but not an array. */
const PART_BYTES = 8 * 2 ** 20;

/** Returns what takes a whole file from a host that ignores ranges. It asks once, however often it is run. */
export function downloader(name: string, { confirmDownload }: RemoteOptions): (reply: Reply) => Promise<Blob> {
  let isAllowed = false;

  async function allow(size: number | undefined): Promise<void> {
    isAllowed ||= (await confirmDownload?.({ name, size })) ?? false;
    if (isAllowed) return;
    const amount = size === undefined ? `more than ${UNASKED_BYTES / 1e6}` : `all ${Math.round(size / 1e6)}`;
    throw new DataError(
      'limit',
      `the host does not serve parts of a file, so ${amount} MB would have to be fetched. Download the file and open that.`,
    );
  }

  return async ({ response, body }) => {
    const size = contentLengthOf(response.headers);
    if (size !== undefined && size > UNASKED_BYTES) await allow(size);
    const parts: Blob[] = [];
    let pieces: Uint8Array<ArrayBuffer>[] = [];
    let received = 0;
    for await (const piece of body) {
      pieces.push(piece);
      received += piece.length;
      if (received > UNASKED_BYTES) await allow(undefined);
      if (received < (parts.length + 1) * PART_BYTES) continue;
      parts.push(new Blob(pieces));
      pieces = [];
    }
    return new Blob([...parts, ...pieces]);
  };
}
