import { type Data, type Decimal, Int32, TimeUnit } from 'apache-arrow';
import { allIndices, pick, throughDictionary, validIndices, withoutDictionary } from '../../../arrow/take-indices.ts';
import { corrupt } from '../../../errors.ts';
import { codeAt, endOf, lengthAt } from '../../../variant/cursor.ts';
import { RESIDUAL_NOT_OBJECT } from '../../../variant/faults.ts';
import { typedCode } from '../../../variant/shape.ts';
import { Code, isDecimalCode, isIntegerCode, TYPE_NAMES } from '../../../variant/types.ts';
import { DOUBLES, INTEGERS } from '../../domain.ts';
import { wideAt } from '../../vector/scalars.ts';
import { fieldCounts, MISSING, residualVectors, variantParts } from '../../vector/variant-vectors.ts';
import { arrayOf, Feeder } from '../accumulators/feeder.ts';
import type { Workspace } from '../workspace.ts';
import { type AccumulatorDomains, Accumulators } from './accumulators.ts';
import type { Column } from './column.ts';
import { lengthsOf } from './lists.ts';
import { VariantNumbers } from './variant-numbers.ts';

const { MICROSECOND, NANOSECOND } = TimeUnit;

/** Named as the Variant's types are, but for the numbers. */
const DOMAINS: AccumulatorDomains = {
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
  const accumulators = new Accumulators(workspace, DOMAINS);
  const numbers = new VariantNumbers();
  const feeder = new Feeder(workspace, (data, weights) =>
    accumulators.get(TYPE_NAMES[typedCode(data.type)]).add(data, weights),
  );
  const types: Record<string, number> = {};
  let rows = 0;

  function countType(name: string, count: number): void {
    if (count > 0) types[name] = (types[name] ?? 0) + count;
  }

  function addTyped(typed: Data, indices: Int32Array): void {
    const code = typedCode(typed.type);
    if (TYPE_NAMES[code] in DOMAINS) feeder.add(pick(typed, indices));
    else if (code === Code.array) accumulators.add('len', lengthsOf(withoutDictionary(pick(typed, indices))));
    else if (code !== Code.object) addNumbers(numbers, code, ...throughDictionary(typed, indices));
  }

  function addResidual(entries: Data, indices: Int32Array): void {
    const code = typedCode(entries.type);
    if (TYPE_NAMES[code] in DOMAINS) accumulators.add(TYPE_NAMES[code], pick(entries, indices));
    else addNumbers(numbers, code, entries, indices);
  }

  return {
    domains: DOMAINS,
    add(data) {
      const typed = data.children.at(2);
      const present = validIndices(data, allIndices(data.length));
      const parts = variantParts(data);
      const { values, valueOffsets: offsets } = parts.residual.entries;
      const counts = new Float64Array(TYPE_NAMES.length);
      const fields = typed && typedCode(typed.type) === Code.object ? fieldCounts(typed, present) : undefined;
      const lengths: number[] = [];
      for (let row = 0; row < data.length; row++) {
        if (present[row] < 0) continue;
        const [code, at] = [parts.codes[row], parts.residual.indices[row]];
        if (code === MISSING) throw corrupt('a Variant value is cut short, or of no known type');
        counts[code]++;
        if (code < Code.object) continue;
        if (!parts.typed || parts.typed.indices[row] < 0) lengths.push(lengthAt(values, offsets[at]));
        else if (fields) lengths.push(fields[row] + (at < 0 ? 0 : otherFields(values, offsets[at], offsets[at + 1])));
      }
      rows += data.length;
      for (const [code, count] of counts.entries()) countType(TYPE_NAMES[code], count);
      if (typed) addTyped(typed, present);
      for (const { entries, indices } of residualVectors(parts))
        addResidual(
          entries,
          indices.filter((slot) => slot >= 0),
        );
      accumulators.add('len', arrayOf(new Int32(), Int32Array.from(lengths)));
      numbers.flush(accumulators);
    },
    merge(state) {
      rows += state.rows;
      for (const [name, count] of Object.entries(state.types ?? {})) countType(name, count);
      numbers.widen(state.numbers ?? []);
      if (state.longNumbers) numbers.addLong(state.longNumbers);
      accumulators.merge(state.accumulators);
    },
    state() {
      feeder.flush();
      const nulls = Object.entries(types).reduce((rest, [name, count]) => rest - (name === 'null' ? 0 : count), rows);
      return {
        rows,
        nulls,
        accumulators: accumulators.state(),
        types: { ...types },
        numbers: numbers.extremes,
        longNumbers: numbers.long,
      };
    },
  };
}

/** How many fields an object has beside its shredded ones. */
function otherFields(bytes: Uint8Array, at: number, limit: number): number {
  if (endOf(bytes, at, limit) < 0 || codeAt(bytes, at) !== Code.object) throw corrupt(RESIDUAL_NOT_OBJECT);
  return lengthAt(bytes, at);
}

function addNumbers(numbers: VariantNumbers, code: number, { type, values }: Data, indices: Int32Array): void {
  const view = new DataView(values.buffer, values.byteOffset, values.byteLength);
  for (const slot of indices) {
    if (slot < 0) continue;
    if (isDecimalCode(code)) numbers.addDecimal(wideAt(view, 16 * slot, 16), (type as Decimal).scale);
    else if (code === Code.float) numbers.addFloat(values[slot]);
    else if (isIntegerCode(code) && !Number.isSafeInteger(Number(values[slot]))) numbers.addDecimal(values[slot], 0);
    else numbers.addDouble(Number(values[slot]));
  }
}
