import { corrupt, DataError } from '../errors.ts';
import { recall, remember } from './cache.ts';
import { countRead } from './meter.ts';
import { groupNearby, type Range, type RangeGroup, totalLength } from './ranges.ts';
import { OPEN_STREAM, READ_JOINED, type ReadCost, type Source } from './source.ts';

interface Request extends Range {
  resolve(bytes: Uint8Array): void;
  reject(error: unknown): void;
}

/** How many small, scattered reads are made as one, where the source can. It reads their parts in turn. */
const MIN_JOINED = 3;
const MAX_JOINED = 8;

/** Reads a source through the cache, and joins nearby reads that are asked for together. */
export class SourceReader {
  readonly name: string;
  readonly size: number;
  readonly cost: ReadCost;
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
      const small: RangeGroup<Request>[] = [];
      for (const group of groupNearby(requests, this.cost.gap, this.cost.fullRead)) {
        if (!this.#source[READ_JOINED] || group.end - group.start > this.cost.gap / 2)
          void this.#serve([group], signal);
        else if (small.push(group) === MAX_JOINED) void this.#serve(small.splice(0), signal);
      }
      if (small.length >= MIN_JOINED) void this.#serve(small, signal);
      else for (const group of small) void this.#serve([group], signal);
    }
  }

  async #serve(groups: readonly RangeGroup<Request>[], signal: AbortSignal | undefined): Promise<void> {
    try {
      signal?.throwIfAborted();
      const length = totalLength(groups);
      const joined = groups.length > 1 ? this.#source[READ_JOINED]?.(groups) : undefined;
      const all = await (joined ?? this.#source.read(groups[0].start, length, signal));
      if (all.length !== length) throw new Error(`${all.length} bytes came where ${length} were asked for`);
      countRead(signal, length);
      let at = 0;
      for (const { start, end, members } of groups) {
        const bytes = all.subarray(at, at + end - start);
        at += bytes.length;
        remember(this.#cacheKey, start, bytes);
        for (const request of members) request.resolve(bytes.subarray(request.start - start, request.end - start));
      }
    } catch (cause) {
      const error = signal?.aborted ? signal.reason : asDataError(cause);
      for (const request of groups.flatMap(({ members }) => members)) request.reject(error);
    }
  }
}

function asDataError(cause: unknown): DataError {
  if (cause instanceof DataError) return cause;
  return new DataError('io', `reading failed: ${cause instanceof Error ? cause.message : cause}`, { cause });
}
