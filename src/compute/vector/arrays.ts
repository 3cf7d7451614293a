// Arrow arrays to vectors, and back.

import { type Data, DataType, type Field, IntervalUnit, Precision } from 'apache-arrow';
import { makeArray } from '../../arrow/array.ts';
import { validityOf } from '../../arrow/bitmap.ts';
import { startOf } from '../../arrow/offsets.ts';
import { take } from '../../arrow/take.ts';
import { throughDictionary, withoutDictionary } from '../../arrow/take-indices.ts';
import { corrupt } from '../../errors.ts';
import { valuesType } from '../../paths/field.ts';
import { DAY } from '../../values/calendar.ts';
import { MONTH } from '../../values/parse-temporal.ts';
import { integerAt } from '../../values/read.ts';
import { familyOf } from './family.ts';
import type { Frame } from './frame.ts';
import { both } from './masks.ts';
import { constant, vectorOfScalars } from './scalars.ts';
import { identityIndices, type SelectedVector } from './selected-vector.ts';
import { newVector, overlay, restricted, SlotKind, slotKindOf, slotWidth, type Vector } from './vector.ts';

/** A dictionary with more entries for each row than this is not worth copying whole. */
const MAX_ENTRIES_PER_ROW = 4;

function loadBits(frame: Frame, bits: Uint8Array, offset: number): number {
  const mask = frame.slots(1);
  const bytes = bits.subarray(offset >>> 3, ((offset + frame.length) >>> 3) + 1);
  frame.kernels.unpackMask(frame.load(bytes), offset & 7, frame.length, mask);
  return mask;
}

/** The rows of `active` that are not null. */
export function loadValidity(frame: Frame, data: Data, active: number): number {
  if (DataType.isNull(data.type)) return frame.filled(0);
  const validity = validityOf(data);
  return validity ? both(frame, loadBits(frame, validity, data.offset), active) : active;
}

/** Of bytes or of items, from `base`. */
export function loadSpans(frame: Frame, { valueOffsets, stride }: Data, base = 0): number {
  const spans = frame.slots(8);
  const offsets = valueOffsets?.length ? frame.load(valueOffsets.subarray(0, frame.length + 1)) : 0;
  frame.kernels.spansOf(offsets, stride, base, frame.length, spans);
  return spans;
}

/** Picks rows of `entries` by the i32 at `indices`. A negative one gives a null. */
export function taken(frame: Frame, entries: Vector, count: number, indices: number, active: number): Vector {
  const { field } = entries;
  const vector = newVector(frame, field, both(frame, active, active));
  frame.kernels.takeSlots(
    entries.values,
    entries.valid,
    count,
    slotWidth(field),
    indices,
    frame.length,
    vector.values,
    vector.valid,
  );
  return slotKindOf(field) === SlotKind.boolean ? restricted(frame, vector, vector.valid) : vector;
}

export function loadSelected(frame: Frame, { field, entries, indices }: SelectedVector, active: number): Vector {
  if (entries.length > MAX_ENTRIES_PER_ROW * frame.length)
    return loadArray(frame, field, take(entries, indices), active);
  return taken(frame, loadAll(frame, field, entries), entries.length, frame.load(indices), active);
}

/** A dictionary array's entries, and the address of a u32 code for each row: its index, or the number of entries for a null. */
export function loadDictionary(frame: Frame, data: Data, codes = frame.filled(0, 4)): { entries: Data; codes: number } {
  const parts = data.dictionary?.data ?? [];
  const isPlain = parts.length === 1 && data.values instanceof Int32Array;
  const [entries, indices] = isPlain
    ? [parts[0], data.values.subarray(0, data.length)]
    : throughDictionary(data, identityIndices(data.length));
  frame.kernels.appendCodes(
    frame.load(indices),
    loadValidity(frame, data, frame.filled(1)),
    entries.length,
    frame.length,
    codes,
  );
  return { entries, codes };
}

/** For an array of any length. */
export function loadAll(parent: Frame, field: Field, data: Data): Vector {
  const frame = parent.resized(data.length);
  return loadArray(frame, field, data, frame.filled(1));
}

/** An array that holds no scalars gives booleans that are all false, with its validity. */
export function loadArray(frame: Frame, field: Field, data: Data, active: number): Vector {
  if (data.dictionary) {
    if (data.dictionary.length > MAX_ENTRIES_PER_ROW * frame.length)
      return loadArray(frame, field, withoutDictionary(data), active);
    const { entries, codes } = loadDictionary(frame, data);
    return taken(frame, loadAll(frame, field, entries), entries.length, codes, active);
  }
  const { kernels, length } = frame;
  const { type, values, stride } = data;
  const valid = loadValidity(frame, data, active);
  const slotKind = slotKindOf(field);
  if (slotKind === SlotKind.boolean)
    return {
      field,
      valid,
      values: DataType.isBool(type) ? both(frame, loadBits(frame, values, data.offset), valid) : frame.filled(0),
    };
  if (slotKind === SlotKind.bytes) {
    const [start, end] = length > 0 ? [startOf(data, 0), startOf(data, length)] : [0, 0];
    return { field, valid, values: loadSpans(frame, data, frame.load(values.subarray(start, end)) - start) };
  }
  if (DataType.isInterval(type))
    return { ...vectorOfScalars(frame, field, intervalNanoseconds(data, type.unit)), valid };

  const width = values.BYTES_PER_ELEMENT * stride;
  const stored = frame.load(values.subarray(0, length * stride));
  if (width === slotWidth(field)) return { field, valid, values: stored };
  const vector = newVector(frame, field, valid);
  const isSigned = !DataType.isInt(type) || type.isSigned;
  if (slotKind === SlotKind.float) kernels.widenFloats(stored, width, length, vector.values);
  else if (kernels.resizeIntegers(stored, width, isSigned, valid, length, vector.values, slotWidth(field)) >= 0)
    throw corrupt('a decimal has more digits than its type allows');
  return vector;
}

function intervalNanoseconds({ values: parts, length }: Data, unit: IntervalUnit): bigint[] {
  return Array.from({ length }, (_, row) => {
    if (unit === IntervalUnit.YEAR_MONTH) return BigInt(parts[row]) * MONTH;
    if (unit === IntervalUnit.DAY_TIME) return BigInt(parts[2 * row]) * DAY + BigInt(parts[2 * row + 1]) * 1_000_000n;
    return BigInt(parts[4 * row]) * MONTH + BigInt(parts[4 * row + 1]) * DAY + integerAt(parts, 4 * row + 2, 2);
  });
}

/** Whether a vector holds all that an array of this type does. */
export function canStore(field: Field): boolean {
  const type = valuesType(field);
  const isHalf = DataType.isFloat(type) && type.precision === Precision.HALF;
  return DataType.isNull(type) || (familyOf(field) !== undefined && !isHalf && !DataType.isInterval(type));
}

function storeBits(frame: Frame, mask: number): [bits: Uint8Array, marked: number] {
  const size = Math.ceil(frame.length / 64) * 8;
  const bits = frame.resized(size).filled(0);
  const marked = frame.kernels.packMask(mask, frame.length, bits);
  return [frame.wasm.copyOut(bits, size), marked];
}

export function storeArray(frame: Frame, vector: Vector): Data {
  const { kernels, length, wasm } = frame;
  const { field, values, valid } = vector;
  const type = valuesType(field);
  if (DataType.isNull(type)) return makeArray({ type, length, nullCount: length });
  const [bits, marked] = storeBits(frame, valid);
  const parts = { type, length, nullCount: length - marked, validity: marked < length ? bits : undefined };
  if (DataType.isBool(type)) return makeArray({ ...parts, values: storeBits(frame, values)[0] });
  if (DataType.isFloat(type))
    return makeArray({ ...parts, values: new type.ArrayType(new Float64Array(frame.copyOut(values, 8).buffer)) });
  if (slotKindOf(field) === SlotKind.bytes) {
    // A null of a fixed size takes its room too.
    const rows = DataType.isFixedSizeBinary(type)
      ? constant(frame, field, new Uint8Array(type.byteWidth), frame.filled(1))
      : vector;
    if (rows !== vector) overlay(frame, rows, vector);
    const size = kernels.spannedBytes(rows.values, rows.valid, length);
    const [offsets, bytes] = [frame.alloc(4 * (length + 1)), frame.alloc(size)];
    kernels.packSpans(rows.values, rows.valid, length, offsets, bytes);
    const starts = rows === vector ? new Int32Array(wasm.copyOut(offsets, 4 * (length + 1)).buffer) : undefined;
    return makeArray({ ...parts, offsets: starts, values: wasm.copyOut(bytes, size) });
  }
  const width = DataType.isDecimal(type) ? type.bitWidth / 8 : type.ArrayType.BYTES_PER_ELEMENT;
  const stored = frame.slots(width);
  kernels.resizeIntegers(values, slotWidth(field), true, frame.filled(0), length, stored, width);
  return makeArray({ ...parts, values: new type.ArrayType(frame.copyOut(stored, width).buffer) });
}
