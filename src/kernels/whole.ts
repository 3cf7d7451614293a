// Kernels on a buffer that is small enough to be copied whole, such as a file of metadata.

import { checkSize, MAX_FOOTER_BYTES } from '../limits.ts';
import { Arena } from './block.ts';
import { type CodecExports, type Kernel, OUTPUT_FULL } from './decompress.ts';
import { check } from './status.ts';
import type { Wasm } from './wasm.ts';

/** Signed, as a DataView's `getInt32` reads one. */
export const crc32Of = (wasm: Wasm<CodecExports>, bytes: Uint8Array): number =>
  new Arena(wasm).use((arena) => wasm.kernels.crc32(arena.block().load(bytes), bytes.length));

/** For data that does not state its size. `subject` is such as "the gzip data". */
export function decompressWhole(wasm: Wasm, kernel: Kernel, bytes: Uint8Array, subject: string): Uint8Array {
  return new Arena(wasm).use((arena) => {
    const [input, output] = [arena.block().load(bytes), arena.block()];
    for (let wanted = 8 * bytes.length + 1024; ; wanted *= 4) {
      const capacity = Math.min(wanted, MAX_FOOTER_BYTES);
      const written = kernel(input, bytes.length, output.reserve(capacity), capacity, false);
      if (written !== OUTPUT_FULL) return wasm.copyOut(output.address, check(written, subject));
      checkSize(subject, capacity + 1, MAX_FOOTER_BYTES);
    }
  });
}
