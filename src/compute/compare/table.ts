// The rows that differ, as a table. It holds their numbers alone, and reads their values from the two sides.

import { type Data, Field, List, type RecordBatch, Utf8 } from 'apache-arrow';
import { makeArray } from '../../arrow/array.ts';
import { makeBatch, makeSchema } from '../../arrow/batch.ts';
import { getBit } from '../../arrow/bitmap.ts';
import { concat } from '../../arrow/concat.ts';
import { nullsOf } from '../../arrow/nulls.ts';
import { take } from '../../arrow/take.ts';
import { unsupported } from '../../errors.ts';
import { totalLength } from '../../io/ranges.ts';
import { utf8 } from '../../io/utf8.ts';
import { narrowed, projectFields } from '../../table/projection.ts';
import type { ReadRequest, Table } from '../../table/table.ts';
import { distinctNames } from '../../values/distinct-names.ts';
import { unshredded } from '../../variant/unshredded.ts';
import { conformed, mayOverflow, mergedField, pairColumns, plainField } from './columns.ts';
import { OLD_VALUES, ROW_CHANGES } from './marks.ts';
import { RowCursor } from './row-cursor.ts';
import { type Both, type Differences, NO_ROW, ofBoth } from './types.ts';

/** Where the values of a column come from: the new side if a row has one, and otherwise the old. -1 is neither. */
interface Column {
  readonly field: Field;
  readonly positions: Both<number>;
}

const NAMES = new List(new Field('item', new Utf8(), true));
const OWN_COLUMNS = [new Field('_change', new Utf8(), true), new Field('_columns', NAMES, true)];

const NO_DIFFERENCES: Differences = {
  rows: [new Float64Array(0), new Float64Array(0)],
  counts: { changed: 0, added: 0, removed: 0 },
  changedCells: new Map(),
};

function textArray(texts: readonly string[]): Data {
  const offsets = new Int32Array(texts.length + 1);
  for (const [i, text] of texts.entries()) offsets[i + 1] = offsets[i] + utf8(text).length;
  return makeArray({ type: new Utf8(), length: texts.length, offsets, values: utf8(texts.join('')) });
}

/** A column that changed, or whose two types cannot be one, is followed by its old values. */
function columnsOf(tables: Both<Table>, { ignore, changedCells }: Differences): Column[] {
  return pairColumns(tables, ignore).flatMap(({ name, positions }): Column[] => {
    const [before, after] = ofBoth(tables, ({ schema }, side): Field | undefined => schema.fields[positions[side]]);
    if (!before || !after) return [{ field: plainField((before ?? after) as Field), positions }];
    const merged = mergedField([before, after]);
    const isOne = merged && !mayOverflow(merged, [before, after]);
    const now: Column = isOne
      ? { field: merged, positions }
      : { field: plainField(after), positions: [-1, positions[1]] };
    if (isOne && !changedCells.has(positions[1])) return [now];
    const { type, metadata } = plainField(before);
    return [
      now,
      {
        field: new Field(`${name}_old`, type, true, new Map([...metadata, [OLD_VALUES, '']])),
        positions: [positions[0], -1],
      },
    ];
  });
}

/** Without `differences` it has no rows, and only serves the tasks that find them. */
export async function differencesTable(stored: Both<Table>, differences = NO_DIFFERENCES): Promise<Table> {
  const tables: Both<Table> = [await unshredded(stored[0]), await unshredded(stored[1])];
  const { rows: numbers, counts, changedCells } = differences;
  const columns = [
    ...OWN_COLUMNS.map((field): Column => ({ field, positions: [-1, -1] })),
    ...columnsOf(tables, differences),
  ];
  const names = distinctNames(columns.map(({ field }) => field.name));
  const schema = makeSchema(columns.map(({ field }, i) => field.clone({ name: names[i] })));
  const changed = [...columns.entries()].flatMap(([i, { positions }]) => {
    const bits = changedCells.get(positions[1]);
    return bits ? [{ name: names[i], bits }] : [];
  });
  const ends = [counts.changed, counts.changed + counts.added, counts.changed + counts.added + counts.removed];

  function changesAt(rows: Int32Array): Data {
    const kindOf = (row: number): number =>
      row < ends[2] ? ends.findIndex((end) => row < end) : numbers[1][row] === NO_ROW ? 3 : 4;
    return take(textArray(ROW_CHANGES), rows.map(kindOf));
  }

  function namesAt(rows: Int32Array): Data {
    const [offsets, items] = [new Int32Array(rows.length + 1), [] as number[]];
    for (const [at, row] of rows.entries()) {
      for (let i = 0; row < counts.changed && i < changed.length; i++) if (getBit(changed[i].bits, row)) items.push(i);
      offsets[at + 1] = items.length;
    }
    const children = [take(textArray(changed.map(({ name }) => name)), Int32Array.from(items))];
    return makeArray({ type: NAMES, length: rows.length, offsets, children });
  }

  async function* read(request: ReadRequest): AsyncGenerator<RecordBatch> {
    const rows = new Int32Array(totalLength(request.rows));
    let filled = 0;
    for (const { start, end } of request.rows) for (let row = start; row < end; row++) rows[filled++] = row;
    const wanted = request.columns.map(({ index }) => columns[index]);
    const reads = ofBoth(tables, (_, side) =>
      [...new Set(wanted.map(({ positions }) => positions[side]))].filter((at) => at >= 0),
    );
    const wantsOld = wanted.some(({ positions }) => positions[0] >= 0 && positions[1] < 0);
    const isRead = (side: 0 | 1, row: number): boolean =>
      reads[side].length > 0 && numbers[side][row] !== NO_ROW && (side === 1 || wantsOld || numbers[1][row] === NO_ROW);
    const cursors = ofBoth(tables, (table, side) => {
      const own = Float64Array.from(
        rows.filter((row) => isRead(side, row)),
        (row) => numbers[side][row],
      );
      const { chunkSize, chunkBytes, signal } = request;
      return new RowCursor(table, own, {
        columns: reads[side].map((index) => ({ index })),
        chunkSize,
        chunkBytes,
        signal,
      });
    });
    const picked = makeSchema(projectFields(schema.fields, request.columns));

    /** As many rows from `start` on as both cursors have at hand. */
    async function nextBatch(start: number): Promise<RecordBatch> {
      const available = [await cursors[0].available(), await cursors[1].available()];
      const places = ofBoth(tables, () => [] as number[]);
      const taken = [0, 0];
      for (const row of rows.subarray(start, start + request.chunkSize)) {
        if (isRead(0, row) && taken[0] === available[0]) break;
        if (isRead(1, row) && taken[1] === available[1]) break;
        for (const side of [0, 1] as const) places[side].push(isRead(side, row) ? taken[side]++ : -1);
      }
      const { length } = places[0];
      const sides = ofBoth(cursors, (cursor, side) => (taken[side] > 0 ? cursor.take(taken[side]) : []));
      function valuesOf({ field, positions }: Column): Data {
        const [old, now] = ofBoth(tables, ({ schema: { fields } }, side) => {
          const data = sides[side][reads[side].indexOf(positions[side])];
          return data ? conformed(data, fields[positions[side]], field) : nullsOf(field.type, 0);
        });
        const pickOf = (_: number, at: number): number =>
          now.length > 0 && places[1][at] >= 0 ? old.length + places[1][at] : old.length > 0 ? places[0][at] : -1;
        return take(concat([old, now]), new Int32Array(length).map(pickOf));
      }
      const own = rows.subarray(start, start + length);
      const arrays = request.columns.map(({ index, children }) =>
        narrowed([changesAt, namesAt][index]?.(own) ?? valuesOf(columns[index]), children),
      );
      return makeBatch(picked, arrays, length);
    }

    try {
      for (let start = 0; start < rows.length; ) {
        request.signal?.throwIfAborted();
        const batch = await nextBatch(start);
        start += batch.numRows;
        yield batch;
      }
    } finally {
      await Promise.all(cursors.map((cursor) => cursor.close()));
    }
  }

  return {
    name: `${stored[0].name} → ${stored[1].name}`,
    format: 'mixed',
    schema,
    numRows: numbers[0].length,
    size: stored[0].size + stored[1].size,
    sides: stored,
    read,
    boundaries: () => [0],
    layout: () => Promise.reject(unsupported('a comparison is not stored anywhere', 'Export its rows as a file.')),
  };
}
