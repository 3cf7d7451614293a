import { yieldToEventLoop } from './event-loop.ts';

/** Enough to hide a request's latency, and few enough that footers being read take little memory. */
const AT_ONCE = 16;

/**
 * Maps `count` items at a time. After a failure no more are started, and the earliest item's is thrown once all that
 * are under way have settled.
 */
export async function mapAtOnce<Item, Result>(
  items: readonly Item[],
  count: number,
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const failures = new Map<number, unknown>();
  let next = 0;
  async function run(): Promise<void> {
    while (next < items.length && failures.size === 0) {
      const index = next++;
      try {
        results[index] = await work(items[index], index);
      } catch (error) {
        failures.set(index, error);
      }
    }
  }
  await Promise.all(items.slice(0, count).map(run));
  if (failures.size > 0) throw failures.get(Math.min(...failures.keys()));
  return results;
}

/** The same for files, with a chance to cancel before each. */
export const mapLimited = <Item, Result>(
  items: readonly Item[],
  signal: AbortSignal | undefined,
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> =>
  mapAtOnce(items, AT_ONCE, (item, index) => yieldToEventLoop(signal).then(() => work(item, index)));
