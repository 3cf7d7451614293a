import { transfer } from 'comlink';
import type { FolderFacts } from '../../../src/table/files.ts';
import type { Facts, Layout, LayoutSummary, PageLayout } from '../../../src/table/layout.ts';
import type { TaskContext } from '../tasks.ts';

/** The page takes this many in a few milliseconds. */
const PAGES_PER_EVENT = 1000;

/** A worker has one table. */
let known: Layout | undefined;

async function layoutOf({ table, signal }: Pick<TaskContext, 'table' | 'signal'>): Promise<Layout> {
  known ??= await table.layout(signal);
  return known;
}

/** Without the facts of each column, which for thousands of columns would stall the page as they arrive. */
export async function summary(_: undefined, context: TaskContext): Promise<LayoutSummary> {
  const whole = (await layoutOf(context)).summary;
  const chunkBytes = whole.chunkBytes.slice();
  const columns = whole.columns.map(({ facts: _, ...column }) => column);
  return transfer({ ...whole, columns, chunkBytes }, [chunkBytes.buffer]);
}

export async function columnFacts(column: number, context: TaskContext): Promise<Facts> {
  return (await layoutOf(context)).summary.columns[column].facts ?? [];
}

/** Sends a chunk's pages a run at a time, and then gives its facts. */
export async function chunk(
  { group, column }: { group: number; column: number },
  context: TaskContext<[pages: PageLayout[]]>,
): Promise<Facts> {
  const { facts, pages } = await (await layoutOf(context)).chunk(group, column, context.signal);
  for (let start = 0; start < pages.length; start += PAGES_PER_EVENT) {
    context.signal.throwIfAborted();
    await context.emit(pages.slice(start, start + PAGES_PER_EVENT));
  }
  return facts;
}

export async function folder(_: undefined, { table }: TaskContext): Promise<FolderFacts> {
  return table.folder?.() ?? { files: [], notices: [] };
}
