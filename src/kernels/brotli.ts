import init, { BrotliDecStream, BrotliStreamResultCode } from 'brotli-dec-wasm/web';
import { corrupt } from '../errors.ts';
import { readAsset } from './load.ts';

/** The library copies what it is given and what it gives back, so both go in pieces. */
const INPUT_STEP = 2 ** 18;
const OUTPUT_STEP = 2 ** 20;

/** Starts the library. A bundler finds its wasm by itself, but Node cannot fetch a file. */
export async function startBrotli(): Promise<void> {
  if (!import.meta.url.startsWith('file:')) {
    await init();
    return;
  }
  const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);
  const path = require.resolve('brotli-dec-wasm/web/bg.wasm');
  await init({ module_or_path: await readAsset(process.getBuiltinModule('node:url').pathToFileURL(path)) });
}

interface Step {
  readonly bytes: Uint8Array;
  readonly consumed: number;
  readonly code: BrotliStreamResultCode;
}

function step(stream: BrotliDecStream, input: Uint8Array, room: number): Step {
  try {
    const result = stream.dec(input, room);
    const taken = { bytes: result.buf, consumed: result.input_offset, code: result.code };
    result.free();
    return taken;
  } catch {
    throw corrupt('the Brotli data is malformed');
  }
}

/** Decodes `input` into `output`, and stops as soon as it would not fit. Returns the bytes written. */
export function decodeBrotli(input: Uint8Array, output: Uint8Array): number {
  const stream = new BrotliDecStream();
  try {
    for (let read = 0, written = 0; ; ) {
      const room = output.length - written;
      const piece = input.subarray(read, read + INPUT_STEP);
      const { bytes, consumed, code } = step(stream, piece, Math.min(room + 1, OUTPUT_STEP));
      if (bytes.length > room) throw corrupt('the Brotli data is longer than its stated size');
      output.set(bytes, written);
      read += consumed;
      written += bytes.length;
      if (code === BrotliStreamResultCode.ResultSuccess) return written;
      const isStarved = code === BrotliStreamResultCode.NeedsMoreInput && read === input.length;
      if (isStarved) throw corrupt('the Brotli data ends early');
    }
  } finally {
    stream.free();
  }
}
