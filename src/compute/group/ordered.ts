// The aggregates that need a group's values in order. Their pass has a row for each group and each different value.

import { type Data, DataType, Decimal, type Field, Int64 } from 'apache-arrow';
import { makeArray, withParts } from '../../arrow/array.ts';
import { take } from '../../arrow/take.ts';
import { MAX_PRECISION } from '../expression/types.ts';
import type { AggregateName } from '../language/syntax.ts';
import { familyOf } from '../vector/family.ts';
import { fieldOfType } from '../vector/vector.ts';
import { type Columns, computeColumn } from './columns.ts';
import { orderOfRows } from './order.ts';
import type { Aggregate } from './plan.ts';

/** Where each group's values are among the rows of the pass, or -1 if it has only nulls. */
interface Ranks {
  readonly distinct: BigInt64Array;
  readonly low: Int32Array;
  readonly high: Int32Array;
}

/** The two tables are in the order of their keys, so a group's rows in the pass are the next that add up to its own. */
function findRanks(
  name: AggregateName,
  groupRows: BigInt64Array,
  groupOrder: Uint32Array,
  [rows, values]: readonly Data[],
  order: Uint32Array,
): Ranks {
  const { length } = groupOrder;
  const ranks = {
    distinct: new BigInt64Array(length),
    low: new Int32Array(length).fill(-1),
    high: new Int32Array(length).fill(-1),
  };
  let end = 0;
  for (const group of groupOrder) {
    const start = end;
    let [count, distinct] = [0, 0];
    for (let left = Number(groupRows[group]); left > 0; left -= Number(rows.values[order[end++]])) {
      count += Number(values.values[order[end]]);
      distinct += +(values.values[order[end]] > 0n);
    }
    ranks.distinct[group] = BigInt(distinct);
    const middle = (count - 1) / 2;
    const [low, high] =
      name === 'median' ? [Math.floor(middle), Math.ceil(middle)] : name === 'min' ? [0, 0] : [count - 1, count - 1];
    for (let at = start, before = 0; count > 0 && before <= high; before += Number(values.values[order[at++]])) {
      if (before <= low) ranks.low[group] = order[at];
      ranks.high[group] = order[at];
    }
  }
  return ranks;
}

/** Halfway between two values, if the type has a way between them; otherwise the lower. */
async function halfway(field: Field, low: Data, high: Data): Promise<Data> {
  const { type } = low;
  const between = (as: DataType, expression: string): Promise<Data> =>
    computeColumn(
      { fields: [fieldOfType(as), fieldOfType(as)], arrays: [low, high].map((data) => withParts(data, { type: as })) },
      expression,
    );
  if (DataType.isFloat(type)) return between(type, 'case when #1 = #2 then #1 else #1 / 2 + #2 / 2 end');
  if (DataType.isInt(type)) return between(type, '(#1::hugeint + #2) / 2');
  const isDecimal = DataType.isDecimal(type) && type.bitWidth === 128;
  if (
    !isDecimal &&
    !(['instant', 'time', 'span'].includes(familyOf(field)?.name ?? '') && type.ArrayType === BigInt64Array)
  )
    return low;
  const units = isDecimal
    ? await between(new Decimal(0, MAX_PRECISION, 128), '(#1 + #2) // 2')
    : await between(new Int64(), '((#1::hugeint + #2) // 2)::bigint');
  return withParts(units, { type });
}

/** One result for each of the groups, whose rows `groupRows` counts. */
export async function orderedResults(
  aggregate: Aggregate,
  groupRows: Data,
  groupOrder: Uint32Array,
  pass: Columns,
  signal?: AbortSignal,
): Promise<Data> {
  const keyCount = pass.arrays.length - 2;
  const values = pass.arrays[keyCount - 1];
  const order = await orderOfRows(
    pass.fields.slice(0, keyCount),
    pass.arrays.slice(0, keyCount),
    values.length,
    signal,
  );
  const { distinct, low, high } = findRanks(
    aggregate.name,
    groupRows.values,
    groupOrder,
    pass.arrays.slice(keyCount),
    order,
  );
  if (aggregate.isDistinct) return makeArray({ type: new Int64(), length: distinct.length, values: distinct });
  return aggregate.name === 'median'
    ? halfway(pass.fields[keyCount - 1], take(values, low), take(values, high))
    : take(values, low);
}
