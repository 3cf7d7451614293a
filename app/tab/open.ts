import { createStore } from 'zustand';
import { nanosecondNotice } from '../../src/arrow/parquet-metadata.ts';
import { TableHandle } from '../../src/parallel/table-handle.ts';
import type { ReadingOptions } from '../../src/table/reading.ts';
import type { VersionId } from '../../src/table/versions.ts';
import { explainedFields } from '../../src/values/meaning/fields.ts';
import { fetchMeter } from '../worker/fetch-meter.ts';
import type { AddedColumn, PageInput, PageOpening } from '../worker/protocol.ts';
import type { PageTable } from '../worker/tasks.ts';
import type { Origin } from './answer.ts';
import { countedExtent } from './extent.ts';
import { showFolderNotices } from './folder-notices.ts';
import { reportFailure } from './jobs.ts';
import { showNotice } from './notices.ts';
import { followRequestsForRows, followSelectedColumn } from './panels.ts';
import { followQuery } from './query/follow.ts';
import { resolveSource } from './resolve.ts';
import { followExtent } from './rows.ts';
import { isRemote, labelOf, loaderOf, type Source } from './source.ts';
import { createTab, type Tab, type TabHost, type TabOptions } from './tab.ts';
import { startingView } from './view/starting-view.ts';
import { keepFirstColumn } from './viewport/first-column.ts';
import { readFirstScreen } from './viewport/first-screen.ts';

export interface OpenOptions extends TabOptions {
  readonly version?: VersionId;
  readonly reading?: ReadingOptions;
  readonly added?: readonly AddedColumn[];
  readonly origin?: Origin;
  /** What the source has been resolved to, and its count if that holds. */
  readonly known?: { readonly input: PageInput; readonly rowIndex?: unknown };
  /** Sets the view. Without it, the table starts as it would by itself. */
  restore?(tab: Tab): Promise<void> | void;
}

interface Opener {
  readonly signal: AbortSignal;
  onProgress?(share: number): void;
}

/** Gives a tab whose first rows are on their way. If it fails, nothing is left open. */
export async function openTab(
  host: TabHost,
  source: Source,
  options: OpenOptions,
  { signal, onProgress }: Opener,
): Promise<Tab> {
  const fetched = createStore(() => 0);
  const onFetch = (bytes: number): void => fetched.setState((sum) => sum + bytes);
  const { reading = {}, added: asked = [], known, origin, parent } = options;
  const input = known?.input ?? (await resolveSource(host, source, signal, fetchMeter(onFetch)));
  signal.throwIfAborted();
  const compared = source.kind === 'comparison' ? source : undefined;
  const opening: PageOpening = { ...reading, input, added: asked, version: options.version, rowIndex: known?.rowIndex };
  const table: PageTable = new TableHandle(
    host.pool,
    { ...opening, ...compared?.opening },
    {
      onFetch,
      onOpening: ({ done, total }) => onProgress?.(done / total),
    },
  );
  const close = (): void => void table.close();
  signal.addEventListener('abort', close);
  parent?.signal.addEventListener('abort', close, { signal: table.signal });
  try {
    const fields = explainedFields(await table.open());
    const { rowIndex, computedCount, numRows, isCounted, boundaries, ...facts } = await table.ask(
      'count.describe',
      undefined,
    );
    table.remember({ rowIndex, version: facts.version });
    const addedNames = fields.slice(fields.length - computedCount).map(({ name }) => name);
    const added = asked.filter(({ name }) => addedNames.includes(name));
    const isPartial = !!loaderOf(source);
    const opened = {
      ...facts,
      ...(isPartial && { name: labelOf(source) }),
      ...(compared && { name: labelOf(compared) }),
      source,
      input,
      reading,
      added,
      origin,
      fields,
      table,
      fetched,
    };
    const tab = createTab(host, opened, { numRows, isCounted: isCounted && !isPartial, boundaries }, options);
    for (const { name } of asked.filter((column) => !added.includes(column)))
      showNotice(tab, {
        tone: 'warning',
        message: `The added column \`${name}\` does not fit this data, and is left out.`,
      });
    await (options.restore ?? startView)(tab);
    signal.throwIfAborted();
    start(tab);
    return tab;
  } catch (error) {
    close();
    throw error;
  } finally {
    signal.removeEventListener('abort', close);
  }
}

async function startView(tab: Tab): Promise<void> {
  tab.view.setState(await startingView(tab), true);
  if (!isRemote(tab.source)) await readFirstScreen(tab);
}

function start(tab: Tab): void {
  followExtent(tab);
  followQuery(tab);
  keepFirstColumn(tab);
  followRequestsForRows(tab);
  followSelectedColumn(tab);
  const message = nanosecondNotice(tab.fields);
  if (message) showNotice(tab, { tone: 'info', message });
  // A stream that breaks off is noticed only when it is counted.
  countedExtent(tab)
    .then(() => (tab.isFolder ? showFolderNotices(tab) : undefined))
    .catch((error) => reportFailure(tab, error));
}
