import { sizeAt, viewOf } from '../../arrow/flatbuffer.ts';
import { corrupt } from '../../errors.ts';
import { recall, remember } from '../../io/cache.ts';
import type { Range } from '../../io/ranges.ts';
import type { SourceReader } from '../../io/reader.ts';
import { Arena } from '../../kernels/block.ts';
import { decompressor } from '../../kernels/decompress.ts';
import type * as Exports from '../../kernels/generated/ipc.js';
import { wasmLoader } from '../../kernels/load.ts';
import { MIN_STREAMED_BYTES } from '../../limits.ts';
import type { IpcCodec } from './header.ts';

export const loadIpcWasm = wasmLoader<typeof Exports>(new URL('../../kernels/generated/ipc.wasm', import.meta.url));

/** A compressed buffer starts with its size when decompressed, or -1 if compressing did not pay. */
export const SIZE_PREFIX_BYTES = 8;
/** The most that one stored byte can stand for. */
const MAX_RATIO: Record<IpcCodec, number> = { 'lz4-frame': 2 ** 8, zstd: 2 ** 15 };

/** Gives `length` bytes from `offset` of a buffer, which the caller must not change. */
export type ReadBuffer = (buffer: Range, offset: number, length: number) => Promise<Uint8Array>;

/** What a buffer holds. */
interface Contents {
  readonly size: number;
  read(offset: number, length: number): Uint8Array | Promise<Uint8Array>;
  close?(): void;
}

export interface BatchBuffers {
  readonly read: ReadBuffer;
  /** Frees the decoders of large buffers. Reads still work, but each then starts from a checkpoint. */
  close(): void;
}

/** Reads the buffers of one batch: only the bytes asked for, but a small compressed buffer once and whole. */
export function batchBuffers(reader: SourceReader, codec: IpcCodec | undefined, signal?: AbortSignal): BatchBuffers {
  const opened = new Map<number, Promise<Contents>>();
  let isClosed = false;
  function contentsOf(buffer: Range): Contents | Promise<Contents> {
    if (!codec || buffer.end === buffer.start) return asStored(reader, buffer, signal);
    const contents = opened.get(buffer.start) ?? openCompressed(reader, buffer, codec, signal);
    opened.set(buffer.start, contents);
    return contents;
  }
  return {
    async read(buffer, offset, length) {
      if (length === 0) return new Uint8Array(0);
      const contents = await contentsOf(buffer);
      checkWithin(offset + length, contents.size);
      const bytes = contents.read(offset, length);
      if (isClosed) contents.close?.();
      return bytes;
    },
    close() {
      isClosed = true;
      for (const contents of opened.values()) contents.then((each) => each.close?.()).catch(() => {});
    },
  };
}

const asStored = (reader: SourceReader, { start, end }: Range, signal?: AbortSignal): Contents => ({
  size: end - start,
  read: (offset, length) => reader.read(start + offset, length, signal),
});

const inMemory = (bytes: Uint8Array): Contents => ({
  size: bytes.length,
  read: (offset, length) => bytes.subarray(offset, offset + length),
});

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

/** A small buffer goes through the cache, since scrolling asks for one window of a batch after another. */
async function openCompressed(
  reader: SourceReader,
  { start, end }: Range,
  codec: IpcCodec,
  signal: AbortSignal | undefined,
): Promise<Contents> {
  const keys = cacheKeys.get(reader) ?? new Map<number, symbol>();
  const key = keys.get(start) ?? Symbol();
  cacheKeys.set(reader, keys.set(start, key));
  const cached = recall(key, 0, 0);
  if (cached) return inMemory(cached);
  const isLong = end - start > MIN_STREAMED_BYTES;
  const head = await reader.read(start, isLong ? SIZE_PREFIX_BYTES : end - start, signal);
  const size = inflatedSize(head);
  const stored = { start: start + SIZE_PREFIX_BYTES, end };
  if (size === undefined) return isLong ? asStored(reader, stored, signal) : inMemory(head.subarray(SIZE_PREFIX_BYTES));
  if (size > (end - stored.start) * MAX_RATIO[codec])
    throw corrupt(`a buffer of ${end - stored.start} bytes claims to hold ${size}`);
  if (isLong || size > MIN_STREAMED_BYTES) {
    const { Inflater } = await import('../stream/inflater.ts');
    return new Inflater(reader, { stored, size, codec, indexesAtOnce: true }, signal);
  }
  const bytes = await inflate(head.subarray(SIZE_PREFIX_BYTES), size, codec);
  remember(key, 0, bytes);
  return inMemory(bytes);
}

async function inflate(stored: Uint8Array, size: number, codec: IpcCodec): Promise<Uint8Array> {
  const wasm = await loadIpcWasm();
  const decompress = await decompressor(wasm, codec);
  return new Arena(wasm).use((arena) => {
    const input = arena.block().load(stored);
    const output = arena.block().reserve(size);
    if (decompress(input, stored.length, output, size) !== size) throw corrupt('a buffer is shorter than it claims');
    return wasm.copyOut(output, size);
  });
}
