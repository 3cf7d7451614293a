// The one evaluator: of filters, computed columns, and the keys and measures of a grouping.

import type { Data } from 'apache-arrow';
import { concat } from '../../arrow/concat.ts';
import { nullsOf } from '../../arrow/nulls.ts';
import { isVariant } from '../../arrow/variant-field.ts';
import { memoized } from '../../io/memoized.ts';
import type { Extracted } from '../../paths/reading.ts';
import { hasAnyStep } from '../../table/path.ts';
import { loadArray, loadDictionary, loadSelected, taken } from '../vector/arrays.ts';
import { cast, castVariants } from '../vector/cast.ts';
import { familyOf } from '../vector/family.ts';
import type { Frame } from '../vector/frame.ts';
import { both, either, hasMarks, without } from '../vector/masks.ts';
import { constant, repeated } from '../vector/scalars.ts';
import { scalarVectors, variantParts } from '../vector/variant-vectors.ts';
import { BOOLEAN, nullVector, overlay, RowFault, type Vector } from '../vector/vector.ts';
import { type Bound, type BoundAs, pathsIn, type Rows } from './bound.ts';
import { itemsTested } from './check-types.ts';
import { negated, testPairs, testVariants, testVector } from './test.ts';

/** The values of a path, for the rows of a frame. */
export type ReadPath = (node: BoundAs<'path'>) => Extracted;

/** Computing a dictionary's entries pays if there are at most so many for each row. */
const MAX_ENTRIES_PER_ROW = 0.5;

/** A dictionary's entries, and then a null for the rows that have none. */
const entriesAndNull = memoized((entries: Data): Data => concat([entries, nullsOf(entries.type, 1)]));

export function rowsOf(frame: Frame, read: ReadPath, active = frame.filled(1)): Rows {
  const rows: Rows = {
    frame,
    active,
    arrayOf: (node) => read(node as BoundAs<'path'>).data,
    vectorOf(node, selected = active) {
      const own = selected === active ? rows : rowsOf(frame, read, selected);
      try {
        return onFewerRows(node, own) ?? evaluate(node, own, read);
      } catch (error) {
        if (error instanceof RowFault) error.subject ??= node.text;
        throw error;
      }
    },
  };
  return rows;
}

/** Computes a constant once, and a function of one dictionary array once for each entry. */
function onFewerRows(node: Bound, { frame, active, arrayOf }: Rows): Vector | undefined {
  const [path, other] = pathsIn(node);
  if (other || node.kind === 'path' || node.kind === 'constant' || frame.length <= 1) return undefined;
  try {
    if (!path) return repeated(frame, rowsOf(frame.resized(1), () => ({}) as Extracted).vectorOf(node), active);
    if (hasAnyStep(path.path) || !familyOf(path.field)) return undefined;
    const data = arrayOf(path);
    if (!data.dictionary || data.dictionary.length > MAX_ENTRIES_PER_ROW * frame.length) return undefined;
    const { entries, codes } = loadDictionary(frame, data);
    const inner = frame.resized(entries.length + 1);
    const results = rowsOf(inner, () => ({ data: entriesAndNull(entries) })).vectorOf(node);
    return taken(frame, results, inner.length, codes, active);
  } catch (error) {
    // The value at fault may be in no selected row.
    if (error instanceof RowFault) return undefined;
    throw error;
  }
}

function evaluate(node: Bound, rows: Rows, read: ReadPath): Vector {
  const { frame, active } = rows;
  switch (node.kind) {
    case 'constant':
      return constant(frame, node.field, node.value, active);
    case 'list':
      return constant(frame, node.field, 0n, active);
    case 'path':
      return loadArray(frame, node.field, rows.arrayOf(node), active);
    case 'call':
      return node.run(rows);
    case 'cast':
      return isVariant(node.operand.field)
        ? castVariants(frame, rows.arrayOf(node.operand), active, node.field, node.mode)
        : cast(frame, rows.vectorOf(node.operand), node.field, node.mode);
    case 'not':
      return negated(frame, rows.vectorOf(node.term));
    case 'and':
    case 'or':
      return junction(node.kind, node.terms, rows);
    case 'case':
      return firstBranch(node, rows);
    case 'test': {
      const items = itemsTested(node);
      return items ? testItems(node, read(items), rows) : test(node, rows);
    }
    case 'pair':
      return testPairs(frame, vectorsByType(node.left, rows), node.operator, vectorsByType(node.right, rows));
  }
}

const vectorsByType = (node: Bound, { frame, active, arrayOf, vectorOf }: Rows): Vector[] =>
  isVariant(node.field)
    ? scalarVectors(variantParts(arrayOf(node))).map((part) => loadSelected(frame, part, active))
    : [vectorOf(node)];

/** A term is computed only for the rows that those before it have left open, so `b <> 0 and a // b > 1` never fails. */
function junction(kind: 'and' | 'or', terms: readonly Bound[], { frame, active, vectorOf }: Rows): Vector {
  const [open, unknown] = [both(frame, active, active), frame.filled(0)];
  for (const term of terms) {
    if (!hasMarks(frame, open)) break;
    frame.scoped(() => {
      const truths = vectorOf(term, open);
      either(frame, unknown, without(frame, open, truths.valid), unknown);
      without(frame, open, kind === 'or' ? truths.values : negated(frame, truths).values, open);
    });
  }
  const values = kind === 'or' ? without(frame, active, open) : without(frame, open, unknown);
  return { field: BOOLEAN, values, valid: without(frame, active, both(frame, open, unknown)) };
}

function firstBranch({ branches, otherwise, field }: BoundAs<'case'>, { frame, active, vectorOf }: Rows): Vector {
  const result = nullVector(frame, field);
  let open = active;
  for (const [when, value] of branches) {
    const chosen = vectorOf(when, open).values;
    if (!hasMarks(frame, chosen)) continue;
    overlay(frame, result, vectorOf(value, chosen));
    open = without(frame, open, chosen);
  }
  if (otherwise) overlay(frame, result, vectorOf(otherwise, open));
  return result;
}

function test({ operand, condition, isNegated }: BoundAs<'test'>, { frame, active, arrayOf, vectorOf }: Rows): Vector {
  const truths = isVariant(operand.field)
    ? testVariants(frame, arrayOf(operand), condition, active)
    : testVector(frame, vectorOf(operand), condition, active);
  return isNegated ? negated(frame, truths) : truths;
}

function testItems(node: BoundAs<'test'>, items: Extracted, { frame, active }: Rows): Vector {
  const inner = frame.resized(items.data.length);
  const parents = items.parents as Int32Array;
  const [parentsAt, values] = [frame.load(parents), frame.filled(0)];
  const selected = taken(
    inner,
    { field: BOOLEAN, values: active, valid: active },
    frame.length,
    parentsAt,
    inner.filled(1),
  ).valid;
  try {
    frame.kernels.markParents(
      test(
        node,
        rowsOf(inner, () => items, selected),
      ).values,
      parentsAt,
      inner.length,
      values,
    );
  } catch (error) {
    if (error instanceof RowFault) error.row = parents[error.row];
    throw error;
  }
  return { field: BOOLEAN, values, valid: active };
}
