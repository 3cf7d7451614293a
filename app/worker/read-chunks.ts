import type { Data } from 'apache-arrow';
import { failureOf } from '../../src/errors.ts';
import { findFirstPassing, type Range } from '../../src/io/ranges.ts';
import type { CellRun, ColumnScan } from './column-scan.ts';
import { piecesOf } from './pieces.ts';
import { type ChunkReceiver, type ChunkRequest, READ_BUDGET } from './protocol.ts';

export interface ChunkSource extends Pick<ColumnScan, 'field' | 'scan'> {
  /** Set where neighbouring rows may lie far apart in the file. It gives them as they come, counted from the first. */
  pick?(rows: Range): AsyncIterable<CellRun>;
}

async function* inOrder(arrays: AsyncIterable<Data>): AsyncGenerator<CellRun> {
  let start = 0;
  for await (const data of arrays) {
    yield { start, data };
    start += data.length;
  }
}

/** The largest count up to `most` that passes `test`, given that all smaller counts pass too. */
async function longest(most: number, test: (count: number) => Promise<boolean>): Promise<number> {
  if (most < 1 || !(await test(1))) return 0;
  return 1 + (await findFirstPassing(most - 1, async (index) => !(await test(index + 2))));
}

/** Narrows rows that failed to read to those at fault, so that a damaged page does not hide its neighbours. */
async function findDamage({ scan, pick }: ChunkSource, { start, end }: Range): Promise<Range> {
  async function isReadable(rows: Range): Promise<boolean> {
    try {
      for await (const _ of scan(rows));
      return true;
    } catch {
      return false;
    }
  }
  const first = start + (await longest(end - start - 1, (count) => isReadable({ start, end: start + count })));
  if (pick) {
    let last = first;
    while (last + 1 < end && !(await isReadable({ start: last + 1, end: last + 2 }))) last++;
    return { start: first, end: last + 1 };
  }
  const soundAfter = await longest(end - first - 1, (count) => isReadable({ start: end - count, end }));
  return { start: first, end: end - soundAfter };
}

/**
 * Sends the requested rows of one column, piece by piece. It may stop before the end, at its budget or after
 * sending the rows that are damaged; the page then asks for what it still lacks.
 */
export async function sendChunks(
  source: ChunkSource,
  request: ChunkRequest,
  receive: ChunkReceiver,
  signal: AbortSignal,
): Promise<void> {
  const { field, scan, pick } = source;
  let [sent, spent] = [request.start, 0];
  try {
    for await (const { start, data } of pick?.(request) ?? inOrder(scan(request))) {
      let row = request.start + start;
      for await (const { length, cost, content } of piecesOf(field, data)) {
        await receive({ start: row, end: row + length, cost }, content);
        row += length;
        sent += length;
        spent += cost;
        const isEnough = row === sent && row >= request.needed && spent >= READ_BUDGET;
        if (signal.aborted || sent === request.end || isEnough) return;
      }
    }
    throw new RangeError(`Column \`${field.name}\` ends at row ${sent}, before the file does.`);
  } catch (error) {
    if (signal.aborted) return;
    const damage = await findDamage(source, { start: pick ? request.start : sent, end: request.end });
    if (!signal.aborted) await receive({ ...damage, cost: 0 }, { error: failureOf(error) });
  }
}
