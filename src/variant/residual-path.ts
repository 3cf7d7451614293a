import type { Data } from 'apache-arrow';
import { utf8 } from '../io/utf8.ts';
import type { Extracted } from '../paths/reading.ts';
import type { PathStep } from '../table/path.ts';
import { BinaryBuilder } from './binaries.ts';
import { codeAt, endOf, itemAt, lengthAt } from './cursor.ts';
import { valueFault } from './faults.ts';
import { fieldAt, Keys } from './keys.ts';
import { Code } from './types.ts';

/** An array, and a row of it or -1 for each slot. */
export type Picked = readonly [Data, Int32Array];

/**
 * Copies out the value at `steps` in each slot, as a binary array. Siblings on the way are not decoded.
 * What it gives has passed `valueFault`, but for the results in `damaged`. Those met a fault on the way, and hold
 * the whole value that was searched, to be shown in their place.
 */
export function searchResiduals(
  [metadata, keyRows]: Picked,
  [value, rows]: Picked,
  steps: readonly PathStep[],
): Extracted & { damaged: readonly number[] } {
  const bytes: Uint8Array = value.values;
  const names = steps.map((step) => (typeof step === 'string' ? utf8(step) : undefined));
  const lastAny = steps.findLastIndex((step) => typeof step === 'object');
  const keys = new Keys();
  const found = new BinaryBuilder();
  const parents: number[] = [];
  const damaged: number[] = [];
  let slot = 0;
  // Items that overlap must not make more results than the row has bytes.
  let unspent = 0;

  function addDamaged(): void {
    damaged.push(slot);
    found.append(bytes, offsets[rows[slot]], offsets[rows[slot] + 1]);
  }

  function visit(at: number, limit: number, depth: number): void {
    const end = at < 0 || unspent-- < 0 ? -1 : endOf(bytes, at, limit);
    const step = steps[depth];
    const name = names[depth];
    if (end >= 0 && depth < steps.length && codeAt(bytes, at) === (name ? Code.object : Code.array)) {
      const length = lengthAt(bytes, at);
      if (name) visit(fieldAt(bytes, at, keys, name), end, depth + 1);
      else if (typeof step === 'number')
        visit(
          step >= -length && step < length ? itemAt(bytes, at, step < 0 ? length + step : step) : -1,
          end,
          depth + 1,
        );
      else for (let index = 0; index < length && unspent >= 0; index++) visit(itemAt(bytes, at, index), end, depth + 1);
    } else if (depth > lastAny) {
      if (end >= 0 && depth === steps.length && !valueFault(bytes, at, end, keys)) found.append(bytes, at, end);
      else if (lastAny < 0 && at >= 0 && (end < 0 || depth === steps.length)) addDamaged();
      else found.appendNull();
      if (lastAny >= 0) parents.push(slot);
    }
  }

  const { valueOffsets: keyOffsets } = metadata;
  const { valueOffsets: offsets } = value;
  for (; slot < rows.length; slot++) {
    const row = rows[slot];
    const keyRow = keyRows[slot];
    if (row >= 0 && keyRow >= 0 && keys.pointAt(metadata.values, keyOffsets[keyRow], keyOffsets[keyRow + 1])) {
      unspent = offsets[row + 1] - offsets[row];
      visit(offsets[row], offsets[row + 1], 0);
    } else if (row >= 0 && keyRow >= 0 && lastAny < 0) addDamaged();
    else visit(-1, 0, 0);
  }
  return { data: found.finish(), parents: lastAny < 0 ? undefined : Int32Array.from(parents), damaged };
}
