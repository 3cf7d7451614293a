import { sizeAt, viewOf } from '../arrow/flatbuffer.ts';
import { corrupt } from '../errors.ts';
import { recall, remember } from '../io/cache.ts';
import type { Range } from '../io/ranges.ts';
import type { SourceReader } from '../io/reader.ts';
import { withArena } from '../kernels/block.ts';
import { decompressor } from '../kernels/decompress.ts';
import type * as Exports from '../kernels/generated/ipc.js';
import { wasmLoader } from '../kernels/load.ts';
import { checkSize, MAX_PAGE_BYTES } from '../limits.ts';
import type { IpcCodec } from './header.ts';

export const loadIpcWasm = wasmLoader<typeof Exports>(new URL('../kernels/generated/ipc.wasm', import.meta.url));

/** A compressed buffer starts with its size when decompressed, or -1 if compressing did not pay. */
export const SIZE_PREFIX_BYTES = 8;
/** The most that one stored byte can stand for. */
const MAX_RATIO: Record<IpcCodec, number> = { 'lz4-frame': 2 ** 8, zstd: 2 ** 15 };

/** Gives `length` bytes from `offset` of a buffer, which the caller must not change. */
export type ReadBuffer = (buffer: Range, offset: number, length: number) => Promise<Uint8Array>;

/** Reads the buffers of one batch: only the bytes asked for or, where it is compressed, each buffer once and whole. */
export function bufferReader(reader: SourceReader, codec: IpcCodec | undefined, signal?: AbortSignal): ReadBuffer {
  const inflated = new Map<number, Promise<Uint8Array>>();
  return async (buffer, offset, length) => {
    if (length === 0) return new Uint8Array(0);
    if (!codec || buffer.end === buffer.start) {
      checkWithin(offset + length, buffer.end - buffer.start);
      return reader.read(buffer.start + offset, length, signal);
    }
    const pending = inflated.get(buffer.start) ?? inflateOnce(reader, buffer, codec, signal);
    inflated.set(buffer.start, pending);
    const bytes = await pending;
    checkWithin(offset + length, bytes.length);
    return bytes.subarray(offset, offset + length);
  };
}

function checkWithin(end: number, size: number): void {
  if (end > size) throw corrupt('a buffer is too short for its values');
}

/** The size of a compressed buffer's contents, from its first bytes. */
export function inflatedSize(prefix: Uint8Array): number | undefined {
  if (prefix.length < SIZE_PREFIX_BYTES) throw corrupt('a compressed buffer lacks its size');
  const view = viewOf(prefix);
  return view.getBigInt64(0, true) === -1n ? undefined : sizeAt(view, 0);
}

const cacheKeys = new WeakMap<SourceReader, Map<number, symbol>>();

/** Goes through the cache, since scrolling asks for one window of a batch after another. */
async function inflateOnce(
  reader: SourceReader,
  { start, end }: Range,
  codec: IpcCodec,
  signal: AbortSignal | undefined,
): Promise<Uint8Array> {
  const keys = cacheKeys.get(reader) ?? new Map<number, symbol>();
  const key = keys.get(start) ?? Symbol();
  cacheKeys.set(reader, keys.set(start, key));
  const cached = recall(key, 0, 0);
  if (cached) return cached;
  checkSize('a compressed buffer', end - start, MAX_PAGE_BYTES);
  const stored = await reader.read(start, end - start, signal);
  const size = inflatedSize(stored);
  if (size === undefined) return stored.subarray(SIZE_PREFIX_BYTES);
  const bytes = await inflate(stored.subarray(SIZE_PREFIX_BYTES), size, codec);
  remember(key, 0, bytes);
  return bytes;
}

async function inflate(stored: Uint8Array, size: number, codec: IpcCodec): Promise<Uint8Array> {
  if (size > stored.length * MAX_RATIO[codec])
    throw corrupt(`a buffer of ${stored.length} bytes claims to hold ${size}`);
  checkSize('a buffer', size, MAX_PAGE_BYTES);
  const wasm = await loadIpcWasm();
  const decompress = await decompressor(wasm, codec);
  return withArena(wasm, (arena) => {
    const input = arena.block().load(stored);
    const output = arena.block().reserve(size);
    if (decompress(input, stored.length, output, size) !== size) throw corrupt('a buffer is shorter than it claims');
    return wasm.copyOut(output, size);
  });
}
