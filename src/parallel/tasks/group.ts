import { transfer } from 'comlink';
import { namingRow } from '../../compute/expression/program.ts';
import type { MatchBlock } from '../../compute/filter/matches/block.ts';
import { MatchSet } from '../../compute/filter/matches/match-set.ts';
import { readNumbered } from '../../compute/filter/read.ts';
import { Aggregation, type GroupChunk } from '../../compute/group/aggregation.ts';
import { groupedTable, hasOnePass, measuredChunks } from '../../compute/group/answer.ts';
import { findDuplicates } from '../../compute/group/duplicates.ts';
import { type Grouping, passesOf, planGrouping } from '../../compute/group/plan.ts';
import { shareOf } from '../../compute/keys/hash-passes.ts';
import { ALL_HASHES, type HashRange } from '../../compute/keys/key-table.ts';
import type { ColumnPath } from '../../table/path.ts';
import { packChunks, unpackChunks, type WireChunks } from '../arrow-wire.ts';
import type { Part, TaskContext } from '../tasks.ts';

/** One pass of a grouping. */
export interface PassRequest {
  readonly grouping: Grouping;
  readonly pass: number;
  /** The most that the groups may take. */
  readonly maxBytes: number;
}

/** `isOrdered` says that they are all the groups of their pass, in the order of their keys. */
export type WireGroups = WireChunks & { readonly isOrdered?: boolean };

/** The groups, or how many rows had been read when they no longer fitted, and whether their keys came in order. */
export type Outcome = { readonly groups: WireGroups } | { readonly fullAfter: number; readonly isAscending: boolean };

const packed = (chunks: readonly GroupChunk[], isOrdered = false): Outcome => {
  const groups = { ...packChunks(chunks), isOrdered };
  return transfer({ groups }, [...groups.buffers]);
};

async function start(
  { table, signal }: Pick<TaskContext, 'table' | 'signal'>,
  { grouping, pass }: PassRequest,
  range = ALL_HASHES,
): Promise<{ aggregation: Aggregation; finish(): Promise<Outcome> }> {
  const plan = await planGrouping(table.schema, grouping);
  const own = passesOf(plan)[pass];
  const aggregation = await Aggregation.start(table.schema, own, range);
  async function finish(): Promise<Outcome> {
    if (!hasOnePass(plan)) return packed(aggregation.finish());
    // The keys are at hand here. But groups that are to be joined with others, or filtered, are better ordered then.
    const order = shareOf(range) === 1 && !plan.having ? await aggregation.order(signal) : undefined;
    return packed(await measuredChunks(plan, aggregation.keyFields, aggregation.finish(order)), !!order);
  }
  return { aggregation, finish };
}

/** Undefined if all fitted. */
async function addRows(
  aggregation: Aggregation,
  parts: AsyncIterable<Part> | Part[],
  maxBytes: number,
  { table, signal, emit }: TaskContext<[rows: number]>,
): Promise<Outcome | undefined> {
  let done = 0;
  for await (const { rows, matches } of parts) {
    for await (const [batch, rowAt] of readNumbered(
      table,
      { rows, matches: matches && new MatchSet(matches) },
      { ...aggregation.request, signal },
    )) {
      namingRow(rowAt, () => aggregation.add(batch));
      done += batch.numRows;
      if (aggregation.byteLength > maxBytes) return { fullAfter: done, isAscending: aggregation.isAscending };
      void emit(batch.numRows);
    }
  }
  return undefined;
}

/** Checks a grouping on no rows. Gives the number of its passes, and the columns that they read. */
export async function check(grouping: Grouping, context: TaskContext): Promise<{ passes: number; columns: number[] }> {
  const { schema } = context.table;
  const passes = passesOf(await planGrouping(schema, grouping));
  const started = await Promise.all(passes.map((pass) => Aggregation.start(schema, pass)));
  await groupedTable(context.table, grouping, () => ({ chunks: [] }));
  return {
    passes: passes.length,
    columns: started.flatMap(({ request }) => request.columns.map(({ index }) => index)),
  };
}

/** The states of the groups in this worker's parts. */
export async function partial(request: PassRequest, context: TaskContext<[rows: number]>): Promise<Outcome> {
  const { aggregation } = await start(context, request);
  return (await addRows(aggregation, context.parts, request.maxBytes, context)) ?? packed(aggregation.save());
}

export async function merge(
  { partials, ...request }: PassRequest & { readonly partials: readonly WireChunks[] },
  context: TaskContext,
): Promise<Outcome> {
  const { aggregation, finish } = await start(context, request);
  for (const chunk of unpackChunks(partials)) aggregation.merge(chunk);
  return finish();
}

/** The finished groups whose keys lie in a range of hashes, from all the rows. */
export async function range(
  { hashes, part, ...request }: PassRequest & { readonly hashes: HashRange; readonly part: Part },
  context: TaskContext<[rows: number]>,
): Promise<Outcome> {
  const { aggregation, finish } = await start(context, request, hashes);
  return (await addRows(aggregation, [part], request.maxBytes, context)) ?? finish();
}

/** The rows, among those of `blocks` or all, that are equal at `paths` to another. */
export async function duplicates(
  { paths, blocks }: { paths: readonly ColumnPath[]; blocks?: readonly MatchBlock[] },
  { table, signal, emit }: TaskContext<[share: number]>,
): Promise<Float64Array<ArrayBuffer>> {
  const report = (share: number): void => void emit(share);
  const rows = await findDuplicates(table, paths, { matches: blocks && new MatchSet(blocks), signal, report });
  return transfer(rows, [rows.buffer]);
}
