import { type Data, DataType, type Field, List } from 'apache-arrow';
import { withoutDictionary } from '../../../arrow/take-indices.ts';
import { isVariant, variantField } from '../../../arrow/variant-field.ts';
import { valuesType } from '../../../paths/field.ts';
import { ANY_ITEM } from '../../../table/path.ts';
import { isNumeric } from '../../../values/type-label.ts';
import { variantPath } from '../../../variant/path.ts';
import { Code } from '../../../variant/types.ts';
import { FilterError } from '../../language/filter-error.ts';
import { byRow } from '../../path-reader.ts';
import { applyToFloats } from '../../vector/arithmetic.ts';
import { loadAll, loadSelected, loadSpans, loadValidity } from '../../vector/arrays.ts';
import { cast, loadCodes } from '../../vector/cast.ts';
import { markAgainst } from '../../vector/compare.ts';
import { familyOf } from '../../vector/family.ts';
import type { Frame } from '../../vector/frame.ts';
import { both, hasMarks, without } from '../../vector/masks.ts';
import { constant } from '../../vector/scalars.ts';
import { identityIndices } from '../../vector/selected-vector.ts';
import { variantParts, vectorsOf } from '../../vector/variant-vectors.ts';
import type { Vector } from '../../vector/vector.ts';
import { BIGINT, BOOLEAN, DOUBLE, newVector, nullVector, overlay, RowFault, slotKindOf } from '../../vector/vector.ts';
import { type Bound, described, type Rows } from '../bound.ts';
import { coerced, commonOf } from '../coerce.ts';
import type { Call, Definitions } from './definition.ts';

export const isList = (field: Field): boolean =>
  DataType.isList(valuesType(field)) || DataType.isFixedSizeList(valuesType(field));

/** Each slot is the span of a list's items. */
export const loadLists = (frame: Frame, data: Data, active: number): Vector => ({
  field: BIGINT,
  values: loadSpans(frame, data),
  valid: loadValidity(frame, data, active),
});

interface Lists {
  readonly spans: Vector;
  readonly items: Vector;
  /** Of the items. */
  readonly frame: Frame;
}

/** The arrays of a Variant, with as many of their items as are of `field`'s family. */
function variantLists(frame: Frame, data: Data, active: number, field: Field): Lists {
  const each = variantPath(variantField('', data.type), [ANY_ITEM]);
  const found = each.extract({ data, indices: identityIndices(data.length) });
  const isArray = markAgainst(frame, loadCodes(frame, variantParts(data), active), '=', BigInt(Code.array));
  const inner = frame.resized(found.data.length);
  const items = nullVector(inner, field);
  for (const part of vectorsOf(each.field, found.data).filter(
    (one) => familyOf(one.field)?.name === familyOf(field)?.name,
  ))
    overlay(inner, items, cast(inner, loadSelected(inner, part, inner.filled(1)), field, 'try'));
  return { spans: loadLists(frame, byRow(found, new List(each.field), data.length), isArray), items, frame: inner };
}

/** With their items as `field`. */
function listsOf({ frame, active, arrayOf }: Rows, arg: Bound, field: Field): Lists {
  if (arg.kind === 'list') {
    const inner = frame.resized(arg.numbers.length);
    const items = { field: DOUBLE, values: frame.load(Float64Array.from(arg.numbers)), valid: inner.filled(1) };
    return {
      spans: constant(frame, BIGINT, BigInt(inner.length) << 32n, active),
      items: cast(inner, items, field, 'try'),
      frame: inner,
    };
  }
  if (isVariant(arg.field)) return variantLists(frame, arrayOf(arg), active, field);
  const data = withoutDictionary(arrayOf(arg));
  const inner = frame.resized(data.children[0].length);
  const items = cast(inner, loadAll(frame, data.type.children[0], data.children[0]), field, 'try');
  return { spans: loadLists(frame, data, active), items, frame: inner };
}

/** The lists that hold a null, or in a Variant an item of another kind. */
function markIncomplete(frame: Frame, { spans, items, frame: inner }: Lists): number {
  const [nulls, out] = [without(inner, inner.filled(1), items.valid), frame.filled(0)];
  if (hasMarks(inner, nulls)) frame.kernels.markListsWith(spans.values, nulls, spans.valid, frame.length, out);
  return out;
}

/** As in wasm/compute/lists.ts. */
const MEASURES = ['norm', 'list_distance', 'list_cosine_similarity'] as const;

/** A list with an item that is not a number has none. A norm is of one list with itself. */
function measure(name: (typeof MEASURES)[number], ...args: Bound[]): Call {
  const misfit = args.find(
    ({ field }) => !isVariant(field) && !(isList(field) && isNumeric(valuesType(field).children[0])),
  );
  if (misfit)
    throw new FilterError(misfit.at, `${described(misfit)}, which has no \`${name}\``, 'It takes a list of numbers.');
  function run(rows: Rows): Vector {
    const { frame } = rows;
    const lists = args.map((arg) => listsOf(rows, arg, DOUBLE));
    const valid = lists.reduce(
      (mask, one) => without(frame, both(frame, mask, one.spans.valid), markIncomplete(frame, one)),
      rows.active,
    );
    const [a, b = a] = lists;
    const out = newVector(frame, DOUBLE, valid);
    const row = frame.kernels.measureLists(
      MEASURES.indexOf(name),
      a.spans.values,
      a.items.values,
      b.spans.values,
      b.items.values,
      valid,
      frame.length,
      out.values,
    );
    if (row >= 0) throw new RowFault(row, 'has two lists of different lengths');
    return name === 'norm' ? applyToFloats(frame, 'sqrt', out) : out;
  }
  return { args, field: DOUBLE, run };
}

function contains(list: Bound, value: Bound): Call {
  if (!isVariant(list.field) && !isList(list.field))
    throw new FilterError(list.at, `${described(list)}, where a list is needed`);
  const item: Field = isVariant(list.field) ? list.field : valuesType(list.field).children[0];
  const field = commonOf([{ ...list, text: `${list.text}[*]`, field: item }, value]);
  const sought = coerced(value, field);
  function run(rows: Rows): Vector {
    const { frame } = rows;
    const [{ spans, items }, values] = [listsOf(rows, list, field), rows.vectorOf(sought)];
    const out = newVector(frame, BOOLEAN, both(frame, spans.valid, values.valid));
    frame.kernels.markContaining(
      slotKindOf(field),
      spans.values,
      items.values,
      items.valid,
      values.values,
      out.valid,
      frame.length,
      out.values,
    );
    return out;
  }
  return { args: [list, sought], field: BOOLEAN, run };
}

export const LIST_FUNCTIONS: Definitions = {
  norm: [1, 1, (arg) => measure('norm', arg)],
  list_distance: [2, 2, (...args) => measure('list_distance', ...args)],
  list_cosine_similarity: [2, 2, (...args) => measure('list_cosine_similarity', ...args)],
  list_contains: [2, 2, contains],
};
