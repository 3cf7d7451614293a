import type { Field } from 'apache-arrow';
import { createStore, type StoreApi } from 'zustand';
import type { Pool } from '../../src/parallel/pool.ts';
import type { Description } from '../../src/parallel/tasks/count.ts';
import type { ReadingOptions } from '../../src/table/reading.ts';
import type { TableExtent } from '../../src/table/table.ts';
import type { AddedColumn, PageInput } from '../worker/protocol.ts';
import type { PageTable } from '../worker/tasks.ts';
import type { Activity } from './activity.ts';
import type { Origin } from './answer.ts';
import type { Job } from './jobs.ts';
import type { Notice } from './notices.ts';
import { initialPanels, type Panels } from './panels.ts';
import type { QueryStatus } from './query/status.ts';
import { allRows, type ViewRows } from './rows.ts';
import type { Source } from './source.ts';
import { initialView, type ViewState } from './view/state.ts';
import type { ScreenState } from './viewport/geometry.ts';

/** What is open: a file, a folder or a dataset. Its row count, which may still grow, is in its tab's `extent`. */
export interface OpenTable
  extends Pick<Description, 'name' | 'size' | 'version' | 'isFolder' | 'fileColumn' | 'hidesShredding' | 'text'> {
  readonly source: Source;
  readonly input: PageInput;
  /** What the user has chosen. The rest is detected. */
  readonly reading: ReadingOptions;
  /** Its last columns. */
  readonly added: readonly AddedColumn[];
  /** Set for an answer. */
  readonly origin?: Origin;
  /** As stored: Variants keep their shredding. */
  readonly fields: Field[];
  readonly table: PageTable;
  /** The bytes that have come over the network. */
  readonly fetched: StoreApi<number>;
}

export interface Question {
  readonly title: string;
  readonly message: string;
  /** On the button that agrees, such as "Download". */
  readonly action: string;
}

export interface Rereading extends Partial<Pick<OpenTable, 'reading' | 'added'>> {
  /** A count of the rows that still holds. */
  readonly rowIndex?: unknown;
  /** All the files of a folder that was opened with its first few. */
  readonly files?: readonly File[];
}

/** What a tab needs of the page around it. */
export interface TabHost {
  readonly pool: Pool;
  /** Resolves to whether the user agrees. When `signal` aborts, the question is withdrawn as if they had not. */
  ask(question: Question, signal?: AbortSignal): Promise<boolean>;
  /** Opens the tab's source again, in its place and with its view. */
  reopen(tab: Tab): void;
  /** Likewise, with the input and the version that it has. Gives the new tab, if any. */
  reread(tab: Tab, changes: Rereading): Promise<Tab | undefined>;
}

/** One open table, and all that the page knows of it. The stores hold data; actions are functions that take the tab. */
export interface Tab extends OpenTable {
  /** Differs for each opening. */
  readonly key: string;
  /** Stays the same when its table is opened again. */
  readonly id: string;
  readonly host: TabHost;
  /** Aborts when the tab is closed. */
  readonly signal: AbortSignal;
  /** Plain JSON, and all that a link holds. */
  readonly view: StoreApi<ViewState>;
  readonly extent: StoreApi<TableExtent>;
  readonly rows: StoreApi<ViewRows>;
  readonly query: StoreApi<QueryStatus>;
  readonly jobs: StoreApi<{ readonly jobs: readonly Job[] }>;
  readonly notices: StoreApi<{ readonly notices: readonly Notice[] }>;
  readonly panels: StoreApi<Panels>;
  readonly screen: StoreApi<ScreenState>;
  readonly activity: StoreApi<Activity>;
  /** A feature's own state, which `create` makes the first time that it is asked for. */
  part<T>(create: (tab: Tab) => T): T;
}

export interface TabOptions {
  /** By default a new one. */
  readonly id?: string;
  /** The tab whose panels and screen size it starts with. */
  readonly like?: Tab;
  /** The tab that it is shown within. It tells of its jobs and troubles there, and is closed with it. */
  readonly parent?: Tab;
}

export function createTab(
  host: TabHost,
  opened: OpenTable,
  extent: TableExtent,
  { id, like, parent }: TabOptions = {},
): Tab {
  const key = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const parts = new Map<unknown, unknown>();
  const tab: Tab = {
    ...opened,
    key,
    id: id ?? key,
    host,
    signal: opened.table.signal,
    view: createStore(() => initialView(opened.fields)),
    extent: createStore(() => extent),
    rows: createStore(() => allRows(opened, extent)),
    query: createStore(() => ({})),
    jobs: parent?.jobs ?? createStore<{ readonly jobs: readonly Job[] }>(() => ({ jobs: [] })),
    notices: parent?.notices ?? createStore<{ readonly notices: readonly Notice[] }>(() => ({ notices: [] })),
    panels: createStore(() => ({ ...initialPanels(like?.panels.getState()), ...(parent && { inspector: false }) })),
    screen: createStore<ScreenState>(() => ({ width: 0, height: 0, ...like?.screen.getState(), fits: new Map() })),
    activity: createStore<Activity>(() => ({ isShown: true, lacksCells: true })),
    part<T>(create: (tab: Tab) => T): T {
      if (!parts.has(create)) parts.set(create, create(tab));
      return parts.get(create) as T;
    },
  };
  return tab;
}
