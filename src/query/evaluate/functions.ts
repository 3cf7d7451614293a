// typeof, exists, len and norm. Each turns a column into a lane of its results.

import { Bool, Data, DataType, type Decimal, Field, Float64, Int32, Utf8 } from 'apache-arrow';
import { valuesType } from '../../paths/field.ts';
import { isNumeric, typeLabel } from '../../values/type-label.ts';
import { BinaryBuilder } from '../../variant/binaries.ts';
import { lengthAt } from '../../variant/cursor.ts';
import { isVariant } from '../../variant/field.ts';
import { utf8 } from '../../variant/keys.ts';
import { variantPath } from '../../variant/path.ts';
import { Code, TYPE_NAMES } from '../../variant/types.ts';
import type { FunctionName } from '../language/syntax.ts';
import { eachSlot, type Lane, laneOf, startOf } from './lanes.ts';
import { scalarAt, valuesOf } from './values.ts';
import { lanesOf, MISSING, scalarLanes, variantParts } from './variant-lanes.ts';

interface FilterFunction {
  readonly result: Field;
  accepts(field: Field): boolean;
  apply(field: Field, data: Data): Omit<Lane, 'field'>;
}

const isList = (type: DataType): boolean => DataType.isList(type) || DataType.isFixedSizeList(type);
const isSized = (type: DataType): boolean =>
  [isList, DataType.isMap, DataType.isUtf8, DataType.isBinary, DataType.isFixedSizeBinary].some((is) => is(type));

const FALSE_AND_TRUE = new Data(new Bool(), 0, 2, 0, [undefined, Uint8Array.of(0b10)]);

export const FILTER_FUNCTIONS: Record<FunctionName, FilterFunction> = {
  typeof: {
    result: new Field('typeof', new Utf8()),
    accepts: () => true,
    apply: (field, data) =>
      isVariant(field)
        ? { entries: textArray(TYPE_NAMES), slots: new Int32Array(variantParts(data).codes) }
        : { entries: textArray(['null', typeLabel(field)]), slots: presence(field, data) },
  },
  exists: {
    result: new Field('exists', FALSE_AND_TRUE.type),
    accepts: () => true,
    apply: (field, data) => ({ entries: FALSE_AND_TRUE, slots: presence(field, data) }),
  },
  len: {
    result: new Field('len', new Int32()),
    accepts: (field) => isVariant(field) || isSized(valuesType(field)),
    apply(field, data) {
      const lengths = isVariant(field) ? variantLengths(data) : addLengths(laneOf(field, data), noLengths(data));
      const slots = lengths.map((length, slot) => (length < 0 ? -1 : slot));
      return { entries: new Data(new Int32(), 0, data.length, 0, [undefined, lengths]), slots };
    },
  },
  norm: {
    result: new Field('norm', new Float64()),
    accepts: (field) => isVariant(field) || (isList(valuesType(field)) && isNumeric(valuesType(field).children[0])),
    apply(field, data) {
      const { squares, slots } = isVariant(field) ? variantSquares(field, data) : listSquares(laneOf(field, data));
      return { entries: new Data(new Float64(), 0, data.length, 0, [undefined, squares.map(Math.sqrt)]), slots };
    },
  },
};

function textArray(texts: readonly string[]): Data {
  const builder = new BinaryBuilder();
  for (const text of texts) builder.append(utf8(text));
  return builder.finish(new Utf8());
}

const presence = (field: Field, data: Data): Int32Array =>
  isVariant(field)
    ? new Int32Array(variantParts(data).codes).map((code) => +(code !== MISSING))
    : laneOf(field, data).slots.map((row) => +(row >= 0));

const noLengths = ({ length }: Data): Int32Array => new Int32Array(length).fill(-1);

/** Text counts characters. */
function addLengths({ entries, slots }: Lane, lengths: Int32Array): Int32Array {
  const text: Uint8Array | undefined = DataType.isUtf8(entries.type) ? entries.values : undefined;
  for (let slot = 0; slot < slots.length; slot++) {
    if (slots[slot] < 0) continue;
    const start = startOf(entries, slots[slot]);
    const end = startOf(entries, slots[slot] + 1);
    let length = end - start;
    if (text) for (let at = start; at < end; at++) length -= +((text[at] & 0xc0) === 0x80);
    lengths[slot] = length;
  }
  return lengths;
}

function variantLengths(data: Data): Int32Array {
  const parts = variantParts(data);
  const { codes, residual, typed } = parts;
  const lengths = noLengths(data);
  for (const lane of scalarLanes(parts))
    if (DataType.isUtf8(lane.field.type) || DataType.isBinary(lane.field.type)) addLengths(lane, lengths);
  const { values: bytes, valueOffsets: offsets } = residual.entries;
  for (const [slot, row] of residual.slots.entries())
    if (codes[slot] >= Code.object && row >= 0) lengths[slot] = lengthAt(bytes, offsets[row]);
  if (typed && DataType.isList(typed.entries.type)) addLengths(typed, lengths);
  if (!typed || !DataType.isStruct(typed.entries.type)) return lengths;

  // An object's fields are those of its residual, and the shredded ones that hold either of their two forms.
  for (const [slot, row] of typed.slots.entries()) if (row >= 0) lengths[slot] = Math.max(0, lengths[slot]);
  for (const group of typed.entries.children) {
    const within = laneOf(typed.field, group, typed.slots).slots;
    const forms = group.children.map((form) => laneOf(typed.field, form, within).slots);
    for (let slot = 0; slot < lengths.length; slot++) lengths[slot] += +forms.some((rows) => rows[slot] >= 0);
  }
  return lengths;
}

/** The sum of each list's squares. A list with an item that is not a number has none. */
interface Squares {
  readonly squares: Float64Array;
  readonly slots: Int32Array;
}

function doublesOf({ entries }: Lane): ArrayLike<number> {
  const values = valuesOf(entries);
  if ('numbers' in values) return values.numbers;
  const unit = 10 ** ((entries.type as Partial<Decimal>).scale ?? 0);
  return new Float64Array(entries.length).map((_, row) => Number(scalarAt(values, row)) / unit);
}

function listSquares({ entries: lists, slots: rows }: Lane): Squares {
  const items = laneOf(lists.type.children[0], lists.children[0]);
  const numbers = doublesOf(items);
  const squares = new Float64Array(rows.length);
  const slots = rows.map((row, slot) => {
    if (row < 0) return -1;
    let sum = 0;
    for (let item = startOf(lists, row), end = startOf(lists, row + 1); item < end; item++) {
      const at = items.slots[item];
      if (at < 0) return -1;
      sum += numbers[at] * numbers[at];
    }
    squares[slot] = sum;
    return slot;
  });
  return { squares, slots };
}

function variantSquares(field: Field, data: Data): Squares {
  const each = variantPath(field, [{ any: true }]);
  const { data: items, parents = [] } = each.extract({ data, slots: eachSlot(data.length) });
  const squares = new Float64Array(data.length);
  const uncounted = variantLengths(data);
  for (const lane of lanesOf(each.field, items).filter((candidate) => isNumeric(candidate.field))) {
    const numbers = doublesOf(lane);
    for (const [item, row] of lane.slots.entries()) {
      if (row < 0) continue;
      squares[parents[item]] += numbers[row] ** 2;
      uncounted[parents[item]]--;
    }
  }
  const { codes } = variantParts(data);
  return { squares, slots: uncounted.map((left, slot) => (codes[slot] === Code.array && left === 0 ? slot : -1)) };
}
