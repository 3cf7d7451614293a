import { type LucideIcon, PanelLeft, PanelRight } from 'lucide-react';
import { Activity, lazy, type ReactElement } from 'react';
import { ColumnList } from '../columns/ColumnList.tsx';
import { useColumnMenu } from '../columns/menu-store.ts';
import type { OpenFile } from '../file/store.ts';
import { FilterBar } from '../filter/FilterBar.tsx';
import { Grid } from '../grid/Grid.tsx';
import { GridControls } from '../grid/GridControls.tsx';
import { InspectorPanel } from './InspectorPanel.tsx';
import { Lazily } from './Lazily.tsx';
import { lazyPart } from './lazy-part.ts';
import { MainPanel, MainTabs } from './MainTabs.tsx';
import { findColumn, type Panel, showPanel, useIsShown, usePanels } from './panels.ts';
import { StatusBar } from './StatusBar.tsx';
import { useShortcut } from './use-shortcut.ts';

const ColumnMenu = lazy(async () => ({ default: (await import('../columns/ColumnMenu.tsx')).ColumnMenu }));
const LayoutTab = lazyPart(() => import('../layout/LayoutTab.tsx'), 'LayoutTab');
const FilesTab = lazyPart(() => import('../files/FilesTab.tsx'), 'FilesTab');
const RowOrigin = lazyPart(() => import('../files/RowOrigin.tsx'), 'RowOrigin');

function PanelToggle({ panel, label, Icon }: { panel: Panel; label: string; Icon: LucideIcon }): ReactElement {
  const isShown = useIsShown(panel);
  return (
    <button
      type="button"
      className="icon-button"
      title={label}
      aria-label={label}
      aria-expanded={isShown}
      onClick={() => showPanel(panel, !isShown)}
    >
      <Icon size={16} />
    </button>
  );
}

/** An open file: its columns, its rows with the inspector, its layout and, for a folder, its files. */
export function Workspace({ file }: { file: OpenFile }): ReactElement {
  const showsColumns = useIsShown('columns');
  const showsInspector = useIsShown('inspector');
  const showsRows = usePanels((panels) => panels.tab === 'Rows');
  const menuColumn = useColumnMenu((menu) => menu.column);
  useShortcut('k', findColumn);
  return (
    <>
      <FilterBar file={file} />
      <div className="workspace">
        {showsColumns && <ColumnList file={file} />}
        <main className="main-area">
          <div className="toolbar">
            <PanelToggle panel="columns" label="Column list" Icon={PanelLeft} />
            <MainTabs tabs={file.isFolder ? ['Rows', 'Layout', 'Files'] : ['Rows', 'Layout']} />
            {showsRows && (
              <>
                <GridControls />
                <PanelToggle panel="inspector" label="Inspector" Icon={PanelRight} />
              </>
            )}
          </div>
          <MainPanel tab="Rows">
            <Grid file={file} />
            {file.isFolder && (
              <Lazily>
                <RowOrigin file={file} />
              </Lazily>
            )}
          </MainPanel>
          <MainPanel tab="Layout">
            <Lazily>
              <LayoutTab file={file} />
            </Lazily>
          </MainPanel>
          <MainPanel tab="Files">
            <Lazily>
              <FilesTab file={file} />
            </Lazily>
          </MainPanel>
          {menuColumn !== undefined && (
            <Lazily key={menuColumn}>
              <ColumnMenu id={menuColumn} />
            </Lazily>
          )}
        </main>
        <Activity mode={showsRows ? 'visible' : 'hidden'}>{showsInspector && <InspectorPanel file={file} />}</Activity>
      </div>
      <StatusBar file={file} />
    </>
  );
}
