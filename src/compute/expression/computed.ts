// A computed column is a column of the table, so that all else works on it with no code of its own.

import { type Data, Field, type RecordBatch } from 'apache-arrow';
import { makeBatch, makeSchema } from '../../arrow/batch.ts';
import { withType } from '../../arrow/fields.ts';
import { yieldToEventLoop } from '../../io/event-loop.ts';
import { positionFinder } from '../../io/ranges.ts';
import { valuesType } from '../../paths/field.ts';
import { overriding } from '../../table/override.ts';
import { narrowed, type Projection, positionsIn, projectionOf } from '../../table/projection.ts';
import { type ComputedColumn, DEFAULT_CHUNK, type ReadRequest, type Table } from '../../table/table.ts';
import { FilterError } from '../language/filter-error.ts';
import { parseText } from '../language/parse.ts';
import { type Frame, loadComputeWasm, withFrame } from '../vector/frame.ts';
import { bindExpression, loadFunctions } from './bind.ts';
import type { Bound } from './bound.ts';
import { refuseAnyItem } from './check-types.ts';
import { createProgram, namingRow, resultArray } from './program.ts';

/** Returns the function that marks the kept rows of one batch after another. */
function keptRows({ rows: ranges, kept }: ReadRequest): (length: number) => Uint8Array {
  let [range, row, next] = [0, ranges[0]?.start, 0];
  return (length) => {
    const mask = new Uint8Array(length).fill(+!kept);
    for (let at = 0; kept && at < length; at++, row++) {
      if (row === ranges[range].end) row = ranges[++range].start;
      mask[at] = +(kept[next] === row);
      next += mask[at];
    }
    return mask;
  };
}

/** `table` with one more column. `node` is bound against its schema. */
export async function withBound(table: Table, name: string, node: Bound): Promise<Table> {
  if (node.kind === 'path') refuseAnyItem(node);
  const { fields, metadata } = table.schema;
  const [wasm, program] = await Promise.all([loadComputeWasm(), createProgram(table.schema, [node])]);
  const own = program.fieldOf(node);
  const field = new Field(name, node.kind === 'path' ? own.type : valuesType(own), true, own.metadata);
  const isComputed = ({ index }: Projection): boolean => index === fields.length;

  async function* read(request: ReadRequest): AsyncGenerator<RecordBatch> {
    const columns = projectionOf([...positionsIn(request.columns.filter((one) => !isComputed(one))), ...program.needs]);
    const [chunkSize, chunkBytes] = (['chunkSize', 'chunkBytes'] as const).map((key) =>
      program.chunk === DEFAULT_CHUNK ? request[key] : Math.min(request[key], program.chunk[key]),
    );
    const nextKept = keptRows(request);
    let skipped = 0;
    for await (const batch of table.read({ ...request, columns, chunkSize, chunkBytes })) {
      await yieldToEventLoop(request.signal);
      const compute = (frame: Frame): Data =>
        resultArray(program.rowsIn(frame, batch, columns, frame.load(nextKept(frame.length))), node);
      const computed = namingRow(
        (row) => positionFinder(request.rows)(skipped + row),
        () => withFrame(wasm, batch.numRows, compute),
      );
      const places = request.columns.map(({ index }) => columns.findIndex((one) => one.index === index));
      const arrays = request.columns.map(({ children }, i) =>
        places[i] < 0
          ? narrowed(computed, children)
          : narrowed(batch.data.children[places[i]], children, columns[places[i]].children),
      );
      const picked = arrays.map(({ type }, i) => withType(batch.schema.fields[places[i]] ?? field, type));
      yield makeBatch(makeSchema(picked, metadata), arrays, batch.numRows);
      skipped += batch.numRows;
    }
  }

  return overriding(table, {
    schema: makeSchema([...fields, field], metadata),
    computed: [...(table.computed ?? []), { name, expression: node.text }],
    read: (request) => (request.columns.some(isComputed) ? read(request) : table.read(request)),
    zoneMaps: async (request) => (request.leaf[0] < fields.length && (await table.zoneMaps?.(request))) || [],
  });
}

/** Each column may use those before it. */
export async function withComputed(table: Table, columns: readonly ComputedColumn[]): Promise<Table> {
  let result = table;
  for (const { name, expression } of columns) {
    const { schema } = result;
    await loadFunctions(expression);
    result = await withBound(
      result,
      name,
      await FilterError.about('the expression', () => bindExpression(schema, parseText(expression))),
    );
  }
  return result;
}
