import { afterEach, beforeEach, expect, test, vi } from 'vitest';

const MIB = 2 ** 20;
const LONG_SCAN = 1000 * MIB;

/** Every buffer that the stand-in for the helper has made. */
let made: ArrayBuffer[];
let supply: import('./buffer-supply.ts').BufferSupply;

class Helper {
  postMessage(sizes) {
    const data = sizes.map((size) => new ArrayBuffer(size));
    made.push(...data);
    setTimeout(() => this.onmessage({ data }));
  }
  terminate = vi.fn();
}

beforeEach(async () => {
  made = [];
  vi.useFakeTimers();
  vi.resetModules();
  vi.stubGlobal('Worker', Helper);
  vi.stubGlobal('navigator', { hardwareConcurrency: 2 });
  supply = new (await import('./buffer-supply.ts')).BufferSupply();
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

async function batchOf(sizes, bytesToCome = LONG_SCAN) {
  const buffers = sizes.map((size) => supply.take(size));
  supply.restock(bytesToCome);
  await vi.advanceTimersByTimeAsync(1);
  return buffers;
}

test('after its first batch, a long scan gets buffers that were made ahead, each once', async () => {
  await batchOf([4 * MIB, 3_000_000]);
  const taken = [];
  for (const text of [3_020_000, 2_950_000, 3_050_000]) {
    const buffers = await batchOf([4 * MIB, text]);
    expect(buffers[0].byteLength).toBe(4 * MIB);
    expect(buffers[1].byteLength).toBeGreaterThanOrEqual(text);
    taken.push(...buffers);
  }
  expect(taken.every((buffer) => made.includes(buffer))).toBe(true);
  expect(new Set(taken).size).toBe(6);
});

test('a buffer is never much larger than what it holds', async () => {
  await batchOf([8 * MIB]);
  expect(supply.take(MIB).byteLength).toBe(MIB);
});

test('a short scan starts no helper', async () => {
  await batchOf([4 * MIB], 8 * MIB);
  expect(made).toEqual([]);
});

test('a recycled buffer is emptied for its last user, and serves the next in place of the helper', async () => {
  const first = new Uint8Array(supply.take(4 * MIB)).fill(7);
  supply.recycle([first.buffer]);
  expect(first).toHaveLength(0);
  supply.restock(LONG_SCAN);
  expect(new Uint8Array(supply.take(4 * MIB))[0]).toBe(7);
  expect(made).toEqual([]);
});

test.each([
  [
    'is refused',
    class {
      constructor() {
        throw new DOMException('Refused', 'SecurityError');
      }
    },
  ],
  [
    'fails to load',
    class extends Helper {
      postMessage() {
        setTimeout(() => this.onerror(new Event('error')));
      }
    },
  ],
])('a helper that %s is not tried again, and the scan goes on', async (_, Failing) => {
  vi.stubGlobal('Worker', Failing);
  await batchOf([4 * MIB]);
  vi.stubGlobal('Worker', Helper);
  expect((await batchOf([4 * MIB]))[0].byteLength).toBe(4 * MIB);
  expect(made).toEqual([]);
});

test('an idle helper is stopped', async () => {
  const helpers = [];
  vi.stubGlobal(
    'Worker',
    class extends Helper {
      position = helpers.push(this);
    },
  );
  await batchOf([4 * MIB]);
  expect(helpers[0].terminate).not.toHaveBeenCalled();
  await vi.runAllTimersAsync();
  expect(helpers[0].terminate).toHaveBeenCalled();
});
