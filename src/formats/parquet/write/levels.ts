// Takes nested Arrow arrays apart, one level at a time, into each leaf's levels and the positions of its values.

import { type Data, DataType, Struct, type Union, UnionMode, type Vector } from 'apache-arrow';
import { makeArray } from '../../../arrow/array.ts';
import { getBit, validityOf } from '../../../arrow/bitmap.ts';
import { concat } from '../../../arrow/concat.ts';
import { offsetsOf } from '../../../arrow/offsets.ts';
import { take } from '../../../arrow/take.ts';
import { memoized } from '../../../io/memoized.ts';
import { cannotHold, type LeafPlan, type Plan } from './plan.ts';

/** The entries that every leaf below a node has, as far as that node tells them apart. */
interface Entries {
  readonly count: number;
  /** For each, its position in the array or, if it ended higher up, `~definitionLevel`. By default, 0, 1, 2… */
  readonly slots?: Int32Array;
  readonly repetitions?: Uint8Array;
}

/** Some whole rows of one leaf. */
export interface LeafRows {
  readonly data: Data;
  readonly entries: number;
  /** Left out if every entry has a value. */
  readonly definitions?: Uint8Array;
  /** Left out if the leaf is in no list. */
  readonly repetitions?: Uint8Array;
  /** Where in `data` the values are; by default at its start, one for each entry. */
  readonly positions?: Int32Array;
}

/** Gives the rows of each leaf of a column, in order. */
export const splitLeaves = (plan: Plan, data: Data): Generator<LeafRows> => split(plan, data, { count: data.length });

function* split(plan: Plan, data: Data, given: Entries): Generator<LeafRows> {
  const entries = endAtNulls(plan, data, given);
  if (data.dictionary) {
    yield* split(plan, wholeDictionary(data.dictionary), lookUp(data, entries));
    return;
  }
  checkType(plan, data);
  if (plan.kind === 'leaf') yield leafRows(plan, data, entries);
  else if (plan.kind === 'list' || plan.kind === 'map') yield* split(plan.children[0], ...items(plan, data, entries));
  else {
    const { children } = DataType.isUnion(data.type) ? unionAsStruct(data) : data;
    for (const [i, child] of plan.children.entries()) yield* split(child, children[i], entries);
  }
}

function checkType({ kind, source, path }: Plan, { type }: Data): void {
  const isSame =
    kind === 'leaf'
      ? String(type) === String(source)
      : type.typeId === source.typeId && type.children.length === source.children.length;
  if (!isSame) throw new TypeError(`A batch has ${type} for \`${path.join('.')}\`, where the schema has ${source}.`);
}

function endAtNulls(plan: Plan, data: Data, entries: Entries): Entries {
  const isAllNull = DataType.isNull(data.type);
  const validity = isAllNull ? new Uint8Array(((data.offset + data.length) >> 3) + 1) : validityOf(data);
  if (!validity) return entries;
  const { count, slots: before } = entries;
  const { offset } = data;
  const ended = ~(plan.definition - 1);
  const { nullable } = plan.field;
  const slots = new Int32Array(count);
  for (let i = 0; i < count; i++) {
    const slot = before ? before[i] : i;
    if (slot < 0 || getBit(validity, offset + slot)) slots[i] = slot;
    else if (nullable) slots[i] = ended;
    else throw cannotHold(plan, "a null in a map's key or in a field that is declared not null");
  }
  return { ...entries, slots };
}

const wholeDictionary = memoized(({ data: parts }: Vector): Data => (parts.length === 1 ? parts[0] : concat(parts)));

function lookUp({ values }: Data, entries: Entries): Entries {
  const { count, slots: before } = entries;
  // Of a 64-bit index, the low half is enough.
  const stride = values.BYTES_PER_ELEMENT === 8 ? 2 : 1;
  const indices = stride === 2 ? new Int32Array(values.buffer, values.byteOffset, 2 * values.length) : values;
  const slots = new Int32Array(count);
  for (let i = 0; i < count; i++) {
    const slot = before ? before[i] : i;
    slots[i] = slot < 0 ? slot : indices[slot * stride];
  }
  return { ...entries, slots };
}

function items(plan: Plan, list: Data, { count, slots, repetitions }: Entries): [Data, Entries] {
  const offsets = offsetsOf(list);
  let total = 0;
  let isDense = !slots && count > 0;
  for (let i = 0; i < count; i++) {
    const slot = slots ? slots[i] : i;
    const size = slot < 0 ? 0 : offsets[slot + 1] - offsets[slot];
    if (size === 0) isDense = false;
    total += size || 1;
  }

  const levels = new Uint8Array(total).fill(plan.depth + 1);
  const inner = isDense ? undefined : new Int32Array(total);
  for (let i = 0, at = 0; i < count; i++) {
    const slot = slots ? slots[i] : i;
    const size = slot < 0 ? 0 : offsets[slot + 1] - offsets[slot];
    levels[at] = repetitions ? repetitions[i] : 0;
    if (inner && size === 0) inner[at] = slot < 0 ? slot : ~plan.definition;
    else if (inner) for (let item = 0, first = offsets[slot]; item < size; item++) inner[at + item] = first + item;
    at += size || 1;
  }
  const [child] = list.children;
  return [isDense ? child.slice(offsets[0], total) : child, { count: total, slots: inner, repetitions: levels }];
}

/** Each member becomes a field, which is null where the row holds another. */
function unionAsStruct({ type, length, typeIds, valueOffsets, children }: Data): Data {
  const { mode, typeIds: members } = type as Union;
  const rows = new Int32Array(length);
  const fields = children.map((child, member) => {
    for (let row = 0; row < length; row++)
      rows[row] = typeIds[row] !== members[member] ? -1 : mode === UnionMode.Dense ? valueOffsets[row] : row;
    return take(child, rows);
  });
  return makeArray({ type: new Struct(type.children), length, children: fields });
}

function leafRows({ definition }: LeafPlan, data: Data, { count, slots, repetitions }: Entries): LeafRows {
  if (!slots) return { data, entries: count, repetitions };
  const definitions = new Uint8Array(count);
  const positions = new Int32Array(count);
  let values = 0;
  for (let i = 0; i < count; i++) {
    const slot = slots[i];
    definitions[i] = slot < 0 ? ~slot : definition;
    if (slot >= 0) positions[values++] = slot;
  }
  return { data, entries: count, definitions, repetitions, positions: positions.subarray(0, values) };
}
