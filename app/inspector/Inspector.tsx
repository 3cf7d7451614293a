import type { Field } from 'apache-arrow';
import { MousePointerClick } from 'lucide-react';
import { createContext, type ReactNode, use } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { ColumnPath } from '../../src/table/path.ts';
import { Lazily } from '../shell/Lazily.tsx';
import { lazyPart } from '../shell/lazy-part.ts';
import { CellTab } from './CellTab.tsx';
import { RowTab } from './RowTab.tsx';
import type { TabProps } from './tab.ts';
import type { LoadCells } from './use-cells.ts';
import { useLooks } from './use-looks.ts';
import './inspector.css';

interface InspectorProps {
  fields: readonly Field[];
  selection: { row: number; source: ColumnPath } | undefined;
  /** A new function means new data, and what is shown is loaded again. */
  loadCells: LoadCells;
  onSelectColumn(column: number): void;
}

const ColumnTab = lazyPart(() => import('../stats/ColumnTab.tsx'), 'ColumnTab');

const TABS: Record<string, (props: TabProps) => ReactNode> = {
  Cell: CellTab,
  Row: RowTab,
  Column: ({ source }) => (
    <Lazily>
      <ColumnTab source={source} />
    </Lazily>
  ),
};

const Subject = createContext<TabProps | undefined>(undefined);

function TabContent({ name }: { name: string }): ReactNode {
  const subject = use(Subject);
  const Content = TABS[name];
  if (subject) return <Content {...subject} />;
  return (
    <p className="inspector-empty">
      <MousePointerClick size={20} aria-hidden />
      Select a cell to see {name === 'Cell' ? 'all of it' : `its ${name.toLowerCase()}`}.
    </p>
  );
}

/** One element for ever, since drawing the tabs again costs more than the value does at each move of the selection. */
const FRAME = (
  <Tabs className="inspector">
    <TabList className="tabs" aria-label="Inspect">
      {Object.keys(TABS).map((name) => (
        <Tab key={name} id={name} className="tab">
          {name}
        </Tab>
      ))}
    </TabList>
    {Object.keys(TABS).map((name) => (
      <TabPanel key={name} id={name} className="inspector-panel">
        <TabContent name={name} />
      </TabPanel>
    ))}
  </Tabs>
);

/** The selected cell and its row, whole, and its column. */
export function Inspector({ selection, ...rest }: InspectorProps): ReactNode {
  const looks = useLooks();
  const subject = selection && rest.fields[selection.source.column] && { ...rest, ...selection, looks };
  return <Subject value={subject}>{FRAME}</Subject>;
}
