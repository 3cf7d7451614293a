import { type Data, DataType, type Field, Int8, Precision, type Timestamp } from 'apache-arrow';
import { makeArray } from '../../arrow/array.ts';
import { isVariant, variantField } from '../../arrow/variant-field.ts';
import { utf8 } from '../../io/utf8.ts';
import { valuesType } from '../../paths/field.ts';
import { DAY } from '../../values/calendar.ts';
import { jsonText } from '../../values/json.ts';
import { quotedPreview } from '../../values/preview.ts';
import { valueAt } from '../../values/read.ts';
import { typeLabel } from '../../values/type-label.ts';
import type { Value } from '../../values/value.ts';
import { Code } from '../../variant/types.ts';
import {
  alike,
  applyToFloats,
  calculateFloats,
  doublesToIntegers,
  rescaled,
  shifted,
  toDoubles,
  withinRange,
} from './arithmetic.ts';
import { loadArray, loadSelected, storeArray } from './arrays.ts';
import { modulo, tickOf, toLocal } from './clock.ts';
import { markAgainst } from './compare.ts';
import { type Family, familyOf } from './family.ts';
import type { Frame } from './frame.ts';
import { firstMarked, hasMarks, without } from './masks.ts';
import { mapScalars } from './scalars.ts';
import { fromText, toText } from './text-casts.ts';
import { scalarVectors, type VariantParts, variantParts } from './variant-vectors.ts';
import { FLOAT, fieldOfType, nullVector, overlay, RowFault, SlotKind, slotKindOf, type Vector } from './vector.ts';

/** `try` gives a null where a value does not convert. `exact` also fails where a double would round an integer. */
export type CastMode = 'strict' | 'try' | 'exact';

const NUMERIC = ['number', 'boolean'];

export function canCast(from: Field, to: Field): boolean {
  if (isVariant(from) || DataType.isNull(valuesType(from))) return true;
  const [a = '', b = ''] = [from, to].map((field) => familyOf(field)?.name);
  if (!a || DataType.isInterval(valuesType(from))) return false;
  return (
    a === b ||
    a === 'text' ||
    b === 'text' ||
    (NUMERIC.includes(a) && NUMERIC.includes(b)) ||
    (a === 'instant' && b === 'time')
  );
}

export function isSingle(field: Field): boolean {
  const type = valuesType(field);
  return DataType.isFloat(type) && type.precision !== Precision.DOUBLE;
}

/** A float16 is shown as the float32 that it equals. */
const storable = (vector: Vector): Vector => (isSingle(vector.field) ? { ...vector, field: FLOAT } : vector);

const isZoned = (field: Field): boolean =>
  DataType.isTimestamp(valuesType(field)) && !!(valuesType(field) as Timestamp).timezone;

function convertNumbers(frame: Frame, vector: Vector, field: Field, mode: CastMode): Vector {
  const [from, to] = [vector.field, field].map((side) => familyOf(side) as Family);
  if (to.name === 'boolean')
    return {
      field,
      valid: vector.valid,
      values: markAgainst(frame, vector, '<>', slotKindOf(vector.field) === SlotKind.float ? 0 : 0n),
    };
  if (slotKindOf(field) === SlotKind.float) {
    const refuseRounding = (digits: bigint, nearest: number, row: number): void => {
      if (from.scale === 0 && BigInt(nearest) !== digits)
        throw new RowFault(row, `is ${digits}, which a double would round`, 'Cast it to `bigint` or `hugeint`.');
    };
    const doubles = toDoubles(frame, vector, mode === 'exact' ? refuseRounding : undefined);
    return { ...(isSingle(field) ? applyToFloats(frame, 'float32', doubles) : doubles), field };
  }
  if (slotKindOf(vector.field) !== SlotKind.float)
    return withinRange(frame, shifted(frame, alike(frame, [vector])[0], to.scale - from.scale), field);
  const whole = DataType.isDecimal(field.type)
    ? applyToFloats(frame, 'round', calculateFloats(frame, vector, '*', Number(`1e${to.scale}`)))
    : applyToFloats(frame, 'nearest', vector);
  return withinRange(frame, doublesToIntegers(frame, whole), field);
}

/** What has no zone is taken to be in UTC, as in a comparison. */
function convertTimes(frame: Frame, vector: Vector, field: Field): Vector {
  const tick = tickOf(vector.field);
  const ticks = isZoned(field) ? vector : toLocal(frame, vector);
  const ofDay =
    DataType.isTime(field.type) && !DataType.isTime(valuesType(vector.field))
      ? modulo(frame, ticks, DAY / tick)
      : ticks;
  return withinRange(
    frame,
    rescaled(frame, ofDay, tick, tickOf(field), DataType.isDate(field.type) ? 'floor' : 'round'),
    field,
  );
}

/** Values that do not convert become null. */
function convert(frame: Frame, vector: Vector, field: Field, mode: CastMode): Vector {
  const [from, to] = [vector.field, field].map((side) => familyOf(side)?.name);
  if (!from || !canCast(vector.field, field)) return nullVector(frame, field);
  if (
    from === to &&
    slotKindOf(field) !== SlotKind.float &&
    (slotKindOf(field) === SlotKind.bytes || typeLabel(vector.field) === typeLabel(field))
  )
    return { ...vector, field };
  if (to === 'text') return toText(frame, storable(vector));
  if (from === 'text') return fromText(frame, vector, field);
  return NUMERIC.includes(from) ? convertNumbers(frame, vector, field, mode) : convertTimes(frame, vector, field);
}

const MAX_SHOWN_CHARACTERS = 40;

/** `shown` describes the value of a row. */
function checkCast(frame: Frame, given: number, result: Vector, mode: CastMode, shown: (row: number) => Value): Vector {
  const row = mode === 'try' ? -1 : firstMarked(frame, without(frame, given, result.valid));
  if (row < 0) return result;
  const fault = `cannot make ${typeLabel(result.field)} of ${quotedPreview(shown(row), MAX_SHOWN_CHARACTERS)}`;
  throw new RowFault(row, fault, '`try_cast(x as type)` gives a null for such a value.');
}

export function cast(frame: Frame, vector: Vector, field: Field, mode: CastMode): Vector {
  const stored = storable(vector);
  return checkCast(frame, vector.valid, convert(frame, vector, field, mode), mode, (row) =>
    valueAt(stored.field, storeArray(frame, stored), row),
  );
}

/** Each value goes by its own type. As text, an object or an array is JSON. */
export function castVariants(frame: Frame, data: Data, active: number, field: Field, mode: CastMode): Vector {
  const parts = variantParts(data);
  const result = nullVector(frame, field);
  const variantAtRow = (row: number): Value => valueAt(variantField('', data.type), data, row);
  for (const part of scalarVectors(parts))
    overlay(frame, result, convert(frame, loadSelected(frame, part, active), field, mode));
  const codes = loadCodes(frame, parts, active);
  if (DataType.isUtf8(field.type)) {
    const containers = { ...codes, valid: markAgainst(frame, codes, '>=', BigInt(Code.object)) };
    if (hasMarks(frame, containers.valid))
      overlay(
        frame,
        result,
        mapScalars(frame, containers, field, (_, row) => utf8(jsonText(variantAtRow(row)))),
      );
  }
  return checkCast(frame, markAgainst(frame, codes, '>', BigInt(Code.null)), result, mode, variantAtRow);
}

const CODE = fieldOfType(new Int8());

/** Each row's `Code`, or MISSING. */
export const loadCodes = (frame: Frame, { codes }: VariantParts, active: number): Vector =>
  loadArray(frame, CODE, makeArray({ type: CODE.type, length: codes.length, values: codes }), active);
