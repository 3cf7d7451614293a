import { ioError } from '../errors.ts';
import { sharedLoad } from '../io/shared-load.ts';
import type * as Exports from './generated/ipc.js';
import { check } from './status.ts';
import type { Wasm } from './wasm.ts';

export type Codec = 'none' | 'snappy' | 'gzip' | 'zstd' | 'brotli' | 'lz4-raw' | 'lz4-hadoop' | 'lz4-frame';

/**
 * Addresses are in wasm memory. Returns the bytes written (at most `capacity`) or throws a DataError.
 * `isText` is a hint, which changes only the speed.
 */
export type Decompress = (
  input: number,
  inputLength: number,
  output: number,
  capacity: number,
  isText?: boolean,
) => number;

/** Returns the bytes written or a negative status. May overwrite the 64 bytes that follow the output. */
export type Kernel = (src: number, srcLength: number, out: number, outCapacity: number, isText: boolean) => number;

/** The kernels of wasm/codecs, which are all that the IPC module has. Checksums reach JavaScript signed. */
export type CodecExports = typeof Exports;

export const ENDS_EARLY = -1;
export const OUTPUT_FULL = -3;

function checked(kernel: Kernel, subject: string): Decompress {
  // Writers store nothing at all for an empty page, whatever the codec.
  return (input, inputLength, output, capacity, isText = false) =>
    inputLength === 0 ? 0 : check(kernel(input, inputLength, output, capacity, isText), subject);
}

function copier(wasm: Wasm): Kernel {
  return (src, srcLength, out, outCapacity) => {
    if (srcLength > outCapacity) return OUTPUT_FULL;
    wasm.bytes.copyWithin(out, src, src + srcLength);
    return srcLength;
  };
}

const loadBrotli = sharedLoad(async () => {
  try {
    const { startBrotli, decodeBrotli } = await import('./brotli.ts');
    await startBrotli();
    return decodeBrotli;
  } catch (cause) {
    throw ioError('the Brotli decoder could not be loaded', 'Check the connection and try again.', { cause });
  }
});

async function brotliKernel(wasm: Wasm): Promise<Kernel> {
  const decode = await loadBrotli();
  return (src, srcLength, out, outCapacity) =>
    decode(wasm.bytes.subarray(src, src + srcLength), wasm.bytes.subarray(out, out + outCapacity));
}

/** Returns the function that decodes `codec`, once any code that it needs has loaded. */
export async function decompressor(wasm: Wasm<CodecExports>, codec: Codec): Promise<Decompress> {
  const { kernels } = wasm;
  switch (codec) {
    case 'none':
      return checked(copier(wasm), 'the uncompressed data');
    case 'snappy':
      return checked(kernels.snappy, 'the Snappy data');
    case 'lz4-raw':
      return checked(kernels.lz4Raw, 'the LZ4 data');
    case 'lz4-hadoop':
      return checked(kernels.lz4Hadoop, 'the LZ4 data');
    case 'lz4-frame':
      return checked(kernels.lz4Frame, 'the LZ4 data');
    case 'gzip':
      return checked(kernels.gzip, 'the gzip data');
    case 'zstd':
      return checked(kernels.zstd, 'the Zstandard data');
    case 'brotli':
      return checked(await brotliKernel(wasm), 'the Brotli data');
  }
}
