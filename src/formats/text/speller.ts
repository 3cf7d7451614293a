import { sharedLoad } from '../../io/shared-load.ts';
import { Block } from '../../kernels/block.ts';
import type * as Exports from '../../kernels/generated/spell.js';
import { wasmLoader } from '../../kernels/load.ts';
import type { TextSink } from './sink.ts';

/** Writes the values whose text is slow to make in JavaScript. */
export interface Speller {
  /** With commas between them. If one is not finite, it writes nothing and returns false. */
  floats(sink: TextSink, values: Float32Array, start: number, end: number): boolean;
  base64(sink: TextSink, bytes: Uint8Array): void;
}

const loadSpellWasm = wasmLoader<typeof Exports>(new URL('../../kernels/generated/spell.wasm', import.meta.url));

/** Values go through wasm so many at a time. It is a multiple of three, so that only the last base64 is padded. */
const STEP = 3 * 2 ** 12;
const MAX_FLOAT_BYTES = 24;
const COMMA = 0x2c;

export const loadSpeller = sharedLoad(async (): Promise<Speller> => {
  const wasm = await loadSpellWasm();
  const [input, out] = [4, MAX_FLOAT_BYTES].map((width) => new Block(wasm).reserve(width * STEP));
  // Nothing more is allocated, so these views last.
  const { bytes: memory, kernels } = wasm;
  const floats = new Float32Array(memory.buffer, input, STEP);
  return {
    floats(sink, values, start, end) {
      const { size } = sink;
      for (let at = start; at < end; at += STEP) {
        const count = Math.min(STEP, end - at);
        for (let i = 0; i < count; i++) floats[i] = values[at + i];
        const written = kernels.writeFloats(input, count, out);
        if (written < 0) {
          sink.size = size;
          return false;
        }
        if (at > start) sink.byte(COMMA);
        sink.bytes(memory, out, out + written);
      }
      return true;
    },
    base64(sink, bytes) {
      for (let at = 0; at < bytes.length; at += STEP) {
        const part = bytes.subarray(at, at + STEP);
        memory.set(part, input);
        sink.bytes(memory, out, out + kernels.writeBase64(input, part.length, out));
      }
    },
  };
});
