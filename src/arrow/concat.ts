import type { Data } from 'apache-arrow';
import { gather } from './gather.ts';

/**
 * A compact copy, with offset 0, of one or more parts of one type, end to end.
 * Where their dictionaries differ, the copy has a new one, of the entries in use.
 */
export function concat(parts: readonly Data[]): Data {
  return gather(parts.map((data) => ({ data, runs: Int32Array.of(0, data.length) })));
}
