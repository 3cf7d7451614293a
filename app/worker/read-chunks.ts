import { messageOf } from '../file/message.ts';
import type { ColumnScan } from './column-scan.ts';
import { piecesOf } from './pieces.ts';
import { type ChunkReceiver, type ChunkRequest, READ_BUDGET, type RowRange } from './protocol.ts';

interface ChunkSource extends Pick<ColumnScan, 'field' | 'scan'> {
  /** Whether neighbouring rows may lie far apart in the file. */
  readonly isScattered?: boolean;
}

/** The largest count up to `most` that passes `test`, given that all smaller counts pass too. */
async function longest(most: number, test: (count: number) => Promise<boolean>): Promise<number> {
  if (most < 1 || !(await test(1))) return 0;
  let [low, high] = [1, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (await test(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Narrows rows that failed to read to those at fault, so that a damaged page does not hide its neighbours. */
async function findDamage({ scan, isScattered }: ChunkSource, { start, end }: RowRange): Promise<RowRange> {
  async function isReadable(rows: RowRange): Promise<boolean> {
    try {
      for await (const _ of scan(rows));
      return true;
    } catch {
      return false;
    }
  }
  const first = start + (await longest(end - start - 1, (count) => isReadable({ start, end: start + count })));
  if (isScattered) {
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
  const { field, scan } = source;
  let row = request.start;
  let spent = 0;
  try {
    for await (const data of scan({ start: row, end: request.end })) {
      for await (const { length, cost, content } of piecesOf(field, data)) {
        await receive({ start: row, end: row + length, cost }, content);
        row += length;
        spent += cost;
        if (signal.aborted || row === request.end || (row >= request.needed && spent >= READ_BUDGET)) return;
      }
    }
    throw new RangeError(`Column \`${field.name}\` ends at row ${row}, before the file does.`);
  } catch (error) {
    if (signal.aborted) return;
    const damage = await findDamage(source, { start: row, end: request.end });
    if (!signal.aborted) await receive({ ...damage, cost: 0 }, { error: messageOf(error) });
  }
}
