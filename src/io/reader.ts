import { corrupt, DataError } from '../errors.ts';
import { recall, remember } from './cache.ts';
import { groupNearby, type Range, type RangeGroup } from './ranges.ts';
import { OPEN_STREAM, type ReadCost, type Source } from './source.ts';

interface Request extends Range {
  resolve(bytes: Uint8Array): void;
  reject(error: unknown): void;
}

/** Reads a source through the cache, and joins nearby reads that are asked for together. */
export class SourceReader {
  readonly name: string;
  readonly size: number;
  readonly cost: ReadCost;
  /** How much has been taken from the source. */
  bytesRead = 0;
  readonly #source: Source;
  readonly #cacheKey = Symbol();
  /** Kept apart by signal, so that one job's cancel does not fail another's read. */
  readonly #waiting = new Map<AbortSignal | undefined, Request[]>();

  constructor(source: Source, cost: ReadCost) {
    this.#source = source;
    this.name = source.name;
    this.size = source.size;
    this.cost = cost;
  }

  /** Exactly `length` bytes, which the caller must not change. */
  read(offset: number, length: number, signal?: AbortSignal): Promise<Uint8Array> {
    if (!(offset >= 0 && length >= 0 && offset + length <= this.size)) {
      return Promise.reject(corrupt(`${length} bytes at position ${offset} lie outside the file`));
    }
    const cached = length === 0 ? new Uint8Array(0) : this.cachedFrom(offset, length);
    if (cached) return Promise.resolve(cached.subarray(0, length));
    return new Promise((resolve, reject) => {
      if (this.#waiting.size === 0) queueMicrotask(() => this.#flush());
      const requests = this.#waiting.get(signal) ?? [];
      requests.push({ start: offset, end: offset + length, resolve, reject });
      this.#waiting.set(signal, requests);
    });
  }

  /** All that can be had from `offset` on without a read, if that is at least `length` bytes. */
  cachedFrom(offset: number, length: number): Uint8Array | undefined {
    return recall(this.#cacheKey, offset, length);
  }

  /** Whether `openStream` is worth trying. */
  get canStream(): boolean {
    return this.#source[OPEN_STREAM] !== undefined;
  }

  openStream(range: Range): ReadableStreamBYOBReader | undefined {
    return this.#source[OPEN_STREAM]?.(range);
  }

  #flush(): void {
    const waiting = [...this.#waiting];
    this.#waiting.clear();
    for (const [signal, requests] of waiting) {
      for (const group of groupNearby(requests, this.cost.gap, this.cost.fullRead)) void this.#serve(group, signal);
    }
  }

  async #serve({ start, end, members }: RangeGroup<Request>, signal: AbortSignal | undefined): Promise<void> {
    try {
      signal?.throwIfAborted();
      const bytes = await this.#source.read(start, end - start, signal);
      if (bytes.length !== end - start)
        throw new Error(`${bytes.length} bytes came where ${end - start} were asked for`);
      this.bytesRead += bytes.length;
      remember(this.#cacheKey, start, bytes);
      for (const request of members) request.resolve(bytes.subarray(request.start - start, request.end - start));
    } catch (cause) {
      const error = signal?.aborted ? signal.reason : asDataError(cause);
      for (const request of members) request.reject(error);
    }
  }
}

function asDataError(cause: unknown): DataError {
  if (cause instanceof DataError) return cause;
  return new DataError('io', `reading failed: ${cause instanceof Error ? cause.message : cause}`, { cause });
}
