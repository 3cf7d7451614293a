import { loadParquetWasm } from '../../src/formats/parquet/kernels.ts';
import { Arena } from '../../src/kernels/block.ts';

export const wasm = await loadParquetWasm();
export const { kernels } = wasm;

/** Runs `work` with `put`, which copies bytes in, and `room`, which gives space that is full of junk. */
export function inWasm(work) {
  return new Arena(wasm).use((arena) => {
    const room = (size) => {
      const address = arena.block().reserve(size);
      wasm.bytes.fill(0xa5, address, address + size + 32);
      return address;
    };
    const put = (bytes) => {
      const address = room(bytes.length);
      wasm.bytes.set(bytes, address);
      return address;
    };
    return work({ put, room });
  });
}

export const get = (Type, address, count) => [
  ...new Type(wasm.copyOut(address, count * Type.BYTES_PER_ELEMENT).buffer),
];
