import { DataError } from '../../src/errors.ts';
import { Arena } from '../../src/kernels/block.ts';
import { type Codec, type CodecExports, decompressor } from '../../src/kernels/decompress.ts';
import { wasmLoader } from '../../src/kernels/load.ts';
import { roundsOf } from '../mutate.ts';
import { seeded } from './samples.ts';

export const wasm = await wasmLoader<CodecExports>(
  new URL('../../src/kernels/generated/parquet.wasm', import.meta.url),
)();

const SLACK = 64;
const GUARD = 256;

export type Decode = (input: Uint8Array, capacity: number) => Buffer;

/** What lies around the input and output is `filler`, which must be neither overwritten nor taken for data. */
function decodeAmid(filler: number, decompress: Awaited<ReturnType<typeof decompressor>>, isText: boolean): Decode {
  return (input, capacity) =>
    new Arena(wasm).use((arena) => {
      const size = input.length + capacity + 3 * GUARD;
      const start = arena.block().reserve(size);
      const source = start + GUARD;
      const output = source + input.length + GUARD;
      wasm.bytes.fill(filler, start, start + size).set(input, source);
      const before = Buffer.from(wasm.copyOut(start, output - start));
      try {
        const written = decompress(source, input.length, output, capacity, isText);
        if (written > capacity) throw new Error('The count passes the capacity');
        return Buffer.from(wasm.copyOut(output, written));
      } finally {
        const after = wasm.bytes.subarray(output + capacity + SLACK, start + size);
        assertIntact(before.equals(wasm.bytes.subarray(start, output)) && after.every((byte) => byte === filler));
      }
    });
}

function assertIntact(isIntact: boolean): void {
  if (!isIntact) throw new Error('The decoder wrote outside its output');
}

/** Returns a function that decodes bytes, and fails if the decoder strays from its buffers. */
export async function decoder(codec: Codec, { filler = 0xa5, isText = false } = {}): Promise<Decode> {
  return decodeAmid(filler, await decompressor(wasm, codec), isText);
}

function outcome(decode: Decode, input: Uint8Array, capacity: number): Buffer | undefined {
  try {
    return decode(input, capacity);
  } catch (error) {
    if (error instanceof DataError) return undefined;
    throw error;
  }
}

/**
 * Decodes damaged copies of `input`, and yields each with its output, or with none if it was refused.
 * Fails on anything but a DataError, and if the result depends on the bytes around the buffers or on the hint.
 */
export async function* damaged(codec: Codec, input: Uint8Array, capacity: number, rounds: number) {
  const amidZeros = await decoder(codec, { filler: 0 });
  const amidOnes = await decoder(codec, { filler: 0xff, isText: true });
  const random = seeded(Number(process.env.SEED ?? 1));
  for (let round = 0; round < roundsOf(rounds); round++) {
    const bytes = Buffer.from(input.subarray(0, random(8) === 0 ? 1 + random(input.length) : input.length));
    for (let edits = 1 + random(3); edits > 0; edits--) {
      // Headers and tables come first, so damage leans that way.
      const at = random(random(2) ? bytes.length : Math.min(bytes.length, 100));
      bytes[at] = random(2) ? random(256) : bytes[at] ^ (1 << random(8));
    }
    const output = outcome(amidZeros, bytes, capacity);
    const again = outcome(amidOnes, bytes, capacity);
    if (output ? !again?.equals(output) : again) throw new Error(`Round ${round} read outside its buffers`);
    yield { bytes, output };
  }
}
