import { type LucideIcon, PanelLeft, PanelRight } from 'lucide-react';
import { lazy, type ReactElement } from 'react';
import { ColumnList } from '../columns/ColumnList.tsx';
import { useColumnMenu } from '../columns/menu-store.ts';
import type { OpenFile } from '../file/store.ts';
import { FilterBar } from '../filter/FilterBar.tsx';
import { Grid } from '../grid/Grid.tsx';
import { GridControls } from '../grid/GridControls.tsx';
import { InspectorPanel } from './InspectorPanel.tsx';
import { Lazily } from './Lazily.tsx';
import { findColumn, type Panel, showPanel, useIsShown } from './panels.ts';
import { StatusBar } from './StatusBar.tsx';
import { useShortcut } from './use-shortcut.ts';

const ColumnMenu = lazy(async () => ({ default: (await import('../columns/ColumnMenu.tsx')).ColumnMenu }));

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

/** An open file: its columns, its rows and the inspector. */
export function Workspace({ file }: { file: OpenFile }): ReactElement {
  const showsColumns = useIsShown('columns');
  const showsInspector = useIsShown('inspector');
  const menuColumn = useColumnMenu((menu) => menu.column);
  useShortcut('k', findColumn);
  return (
    <>
      <FilterBar file={file} />
      <div className="workspace">
        {showsColumns && <ColumnList fields={file.fields} />}
        <main className="main-area">
          <div className="toolbar">
            <PanelToggle panel="columns" label="Column list" Icon={PanelLeft} />
            <div className="tabs" />
            <GridControls />
            <PanelToggle panel="inspector" label="Inspector" Icon={PanelRight} />
          </div>
          <Grid file={file} />
          {menuColumn !== undefined && (
            <Lazily key={menuColumn}>
              <ColumnMenu id={menuColumn} />
            </Lazily>
          )}
        </main>
        {showsInspector && <InspectorPanel file={file} />}
      </div>
      <StatusBar file={file} />
    </>
  );
}
