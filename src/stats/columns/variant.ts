import { type Data, type Decimal, TimeUnit } from 'apache-arrow';
import { allSlots, pick, throughDictionary, validSlots, withoutDictionary } from '../../arrow/slots.ts';
import { corrupt } from '../../errors.ts';
import { codeAt, endOf, lengthAt } from '../../variant/cursor.ts';
import { RESIDUAL_NOT_OBJECT } from '../../variant/faults.ts';
import { typedCode } from '../../variant/shape.ts';
import { Code, isDecimalCode, isIntegerCode, TYPE_NAMES } from '../../variant/types.ts';
import { DOUBLES, INTEGERS } from '../domain.ts';
import { Feeder } from '../lanes/feeder.ts';
import { wideAt } from '../lanes/number-runs.ts';
import type { Workspace } from '../workspace.ts';
import type { Column } from './column.ts';
import { type LaneDomains, Lanes } from './lanes.ts';
import { lengthsOf } from './lists.ts';
import { VariantBatch } from './variant-batch.ts';
import { VariantNumbers } from './variant-numbers.ts';

const { MICROSECOND, NANOSECOND } = TimeUnit;

/** Named as the Variant's types are, but for the numbers. */
const DOMAINS: LaneDomains = {
  number: DOUBLES,
  digits: { kind: 'digits' },
  boolean: { kind: 'boolean' },
  string: { kind: 'text' },
  binary: { kind: 'binary' },
  uuid: { kind: 'uuid' },
  date: { kind: 'date', ticksPerDay: 1n },
  time: { kind: 'time', unit: MICROSECOND },
  timestamp: { kind: 'timestamp', unit: MICROSECOND, zone: 'UTC' },
  timestamp_ntz: { kind: 'timestamp', unit: MICROSECOND },
  timestamp_nanos: { kind: 'timestamp', unit: NANOSECOND, zone: 'UTC' },
  timestamp_ntz_nanos: { kind: 'timestamp', unit: NANOSECOND },
  len: INTEGERS,
};

/** For the Variants that a `PathReader` gives. A missing value and a Variant null both count as null. */
export function variantColumn(workspace: Workspace): Column {
  const lanes = new Lanes(workspace, DOMAINS);
  const numbers = new VariantNumbers();
  const feeder = new Feeder(workspace, (data, weights) =>
    lanes.get(TYPE_NAMES[typedCode(data.type)]).add(data, weights),
  );
  const types: Record<string, number> = {};
  let rows = 0;

  function countType(name: string, count: number): void {
    if (count > 0) types[name] = (types[name] ?? 0) + count;
  }

  function addTyped(typed: Data, slots: Int32Array): void {
    const code = typedCode(typed.type);
    if (TYPE_NAMES[code] in DOMAINS) feeder.add(pick(typed, slots));
    else if (code === Code.array) lanes.add('len', lengthsOf(withoutDictionary(pick(typed, slots))));
    else if (code !== Code.object) addNumbers(numbers, code, ...throughDictionary(typed, slots));
  }

  return {
    domains: DOMAINS,
    lanes,
    add(data) {
      const [, value, typed] = data.children;
      const present = validSlots(data, allSlots(data.length));
      const typedRows = typed && throughDictionary(typed, present)[1];
      const [{ values, valueOffsets: offsets }, valueRows] = throughDictionary(value, present);
      const batch = new VariantBatch(numbers);
      const counts = new Float64Array(TYPE_NAMES.length);
      const shreddedCode = typed ? typedCode(typed.type) : -1;
      const fields = shreddedCode === Code.object ? fieldCounts(typed, present) : undefined;
      for (let row = 0; row < data.length; row++) {
        if (present[row] < 0) continue;
        const at = valueRows[row];
        const isShredded = typedRows?.[row] >= 0;
        if (isShredded && fields)
          batch.addLength(fields[row] + (at < 0 ? 0 : otherFields(values, offsets[at], offsets[at + 1])));
        counts[isShredded ? shreddedCode : at < 0 ? Code.null : batch.add(values, offsets[at], offsets[at + 1])]++;
      }
      rows += data.length;
      for (const [code, count] of counts.entries()) countType(TYPE_NAMES[code], count);
      if (typed) addTyped(typed, present);
      batch.flush(lanes);
      numbers.flush(lanes);
    },
    merge(state) {
      rows += state.rows;
      for (const [name, count] of Object.entries(state.types ?? {})) countType(name, count);
      numbers.widen(state.numbers ?? []);
      lanes.merge(state.lanes);
    },
    state() {
      feeder.flush();
      const nulls = Object.entries(types).reduce((rest, [name, count]) => rest - (name === 'null' ? 0 : count), rows);
      return { rows, nulls, lanes: lanes.state(), types: { ...types }, numbers: numbers.extremes };
    },
  };
}

/** How many of its shredded fields each object has. */
function fieldCounts(typed: Data, slots: Int32Array): Int32Array {
  const counts = new Int32Array(slots.length);
  const [object, rows] = throughDictionary(typed, slots);
  for (const child of object.children) {
    const [group, within] = throughDictionary(child, rows);
    const forms = group.children.map((form) => validSlots(form, within));
    for (let row = 0; row < counts.length; row++) if (forms[0][row] >= 0 || forms[1]?.[row] >= 0) counts[row]++;
  }
  return counts;
}

/** How many fields an object has beside its shredded ones. */
function otherFields(bytes: Uint8Array, at: number, limit: number): number {
  if (endOf(bytes, at, limit) < 0 || codeAt(bytes, at) !== Code.object) throw corrupt(RESIDUAL_NOT_OBJECT);
  return lengthAt(bytes, at);
}

function addNumbers(numbers: VariantNumbers, code: number, { type, values }: Data, slots: Int32Array): void {
  const view = new DataView(values.buffer, values.byteOffset, values.byteLength);
  for (const slot of slots) {
    if (slot < 0) continue;
    if (isDecimalCode(code)) numbers.addDecimal(wideAt(view, 16 * slot, 16), (type as Decimal).scale);
    else if (code === Code.float) numbers.addFloat(values[slot]);
    else if (isIntegerCode(code) && !Number.isSafeInteger(Number(values[slot]))) numbers.addDecimal(values[slot], 0);
    else numbers.addDouble(Number(values[slot]));
  }
}
