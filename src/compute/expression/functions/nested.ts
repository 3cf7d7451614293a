// typeof, exists and len, which take a value of any shape.

import { type Data, DataType, type Field } from 'apache-arrow';
import { startOf } from '../../../arrow/offsets.ts';
import { withoutDictionary } from '../../../arrow/take-indices.ts';
import { isVariant } from '../../../arrow/variant-field.ts';
import { utf8 } from '../../../io/utf8.ts';
import { valuesType } from '../../../paths/field.ts';
import { typeLabel } from '../../../values/type-label.ts';
import { lengthAt } from '../../../variant/cursor.ts';
import { typedCode } from '../../../variant/shape.ts';
import { Code, TYPE_NAMES } from '../../../variant/types.ts';
import { FilterError } from '../../language/filter-error.ts';
import { loadSelected, taken } from '../../vector/arrays.ts';
import { loadCodes } from '../../vector/cast.ts';
import { markAgainst } from '../../vector/compare.ts';
import { familyOf } from '../../vector/family.ts';
import type { Frame } from '../../vector/frame.ts';
import { vectorOfScalars } from '../../vector/scalars.ts';
import { fieldCounts, MISSING, scalarVectors, type VariantParts, variantParts } from '../../vector/variant-vectors.ts';
import { BIGINT, BOOLEAN, newVector, overlay, TEXT, type Vector } from '../../vector/vector.ts';
import { type Bound, described, type Rows, type Run } from '../bound.ts';
import { coerced, isNull } from '../coerce.ts';
import { type Call, type Definitions, strict } from './definition.ts';
import { isList, loadLists } from './lists.ts';

/** The rows that are not null. Of a Variant, those that have the path, be it with a null in it. */
function present({ frame, active, arrayOf, vectorOf }: Rows, arg: Bound): number {
  if (!isVariant(arg.field)) return vectorOf(arg).valid;
  return markAgainst(frame, loadCodes(frame, variantParts(arrayOf(arg)), active), '<>', BigInt(MISSING));
}

const exists = (arg: Bound): Call => ({
  args: [arg],
  field: BOOLEAN,
  run: (rows) => ({ field: BOOLEAN, values: present(rows, arg), valid: rows.active }),
});

function typeOf(arg: Bound): Call {
  const isOfVariant = isVariant(arg.field);
  const names = (isOfVariant ? TYPE_NAMES : ['null', typeLabel(arg.field)]).map(utf8);
  function run(rows: Rows): Vector {
    const { frame, active } = rows;
    const codes = isOfVariant ? variantParts(rows.arrayOf(arg)).codes : frame.copyOut(present(rows, arg));
    return taken(frame, vectorOfScalars(frame, TEXT, names), names.length, frame.load(new Int32Array(codes)), active);
  }
  return { args: [arg], field: TEXT, run };
}

function lengthsOf(frame: Frame, { field, values, valid }: Vector): Vector {
  const out = newVector(frame, BIGINT, valid);
  frame.kernels.spanLengths(values, familyOf(field)?.name === 'text', valid, frame.length, out.values);
  return out;
}

/** How many fields or items each of a Variant's objects and arrays has, and -1 for any other value. */
function containerLengths({ codes, residual, typed }: VariantParts): Int32Array {
  const { values: bytes, valueOffsets: offsets } = residual.entries;
  const lengths = residual.indices.map((row, slot) =>
    codes[slot] >= Code.object && row >= 0 ? lengthAt(bytes, offsets[row]) : -1,
  );
  if (!typed || typedCode(typed.entries.type) < Code.object) return lengths;
  const { entries, indices } = typed;
  // An object's fields are those of its residual, and the shredded ones that hold either of their two forms.
  const shredded = DataType.isList(entries.type) ? undefined : fieldCounts(entries, indices);
  return indices.map((row, slot) => {
    if (row < 0) return lengths[slot];
    return shredded ? Math.max(0, lengths[slot]) + shredded[slot] : startOf(entries, row + 1) - startOf(entries, row);
  });
}

function variantLengths(frame: Frame, data: Data, active: number): Vector {
  const parts = variantParts(data);
  const counts = {
    field: BIGINT,
    values: frame.load(BigInt64Array.from(containerLengths(parts), BigInt)),
    valid: active,
  };
  const lengths = { ...counts, valid: markAgainst(frame, counts, '>=', 0n) };
  for (const part of scalarVectors(parts).filter(hasBytes))
    overlay(frame, lengths, lengthsOf(frame, loadSelected(frame, part, active)));
  return lengths;
}

const hasBytes = ({ field }: { field: Field }): boolean => ['text', 'bytes'].includes(familyOf(field)?.name ?? '');

function length(arg: Bound): Call {
  const type = valuesType(arg.field);
  const call = (run: Run): Call => ({ args: [arg], field: BIGINT, run });
  if (isVariant(arg.field)) return call(({ frame, active, arrayOf }) => variantLengths(frame, arrayOf(arg), active));
  if (hasBytes(arg) || DataType.isFixedSizeBinary(type) || isNull(arg))
    return strict([isNull(arg) ? coerced(arg, TEXT) : arg], BIGINT, lengthsOf);
  if (!isList(arg.field) && !DataType.isMap(type))
    throw new FilterError(arg.at, `${described(arg)}, which has no \`len\``);
  return call(({ frame, active, arrayOf }) =>
    lengthsOf(frame, loadLists(frame, withoutDictionary(arrayOf(arg)), active)),
  );
}

export const NESTED_FUNCTIONS: Definitions = { typeof: [1, 1, typeOf], exists: [1, 1, exists], len: [1, 1, length] };
