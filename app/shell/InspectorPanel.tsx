import './side-panel.css';
import { X } from 'lucide-react';
import { type CSSProperties, type KeyboardEvent, lazy, type PointerEvent, type ReactElement, useCallback } from 'react';
import { messageOf } from '../file/message.ts';
import type { OpenFile } from '../file/store.ts';
import { followPointer } from '../grid/follow-pointer.ts';
import { focusGrid, goToColumn } from '../grid/navigation.ts';
import { clamp } from '../grid/scroll.ts';
import type { LoadCells } from '../inspector/use-cells.ts';
import { changeColumns } from '../view/column-actions.ts';
import { useRows } from '../view/rows.ts';
import { idOf, wholeColumn } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { Lazily } from './Lazily.tsx';
import { showPanel, usePanels } from './panels.ts';

const Inspector = lazy(async () => ({ default: (await import('../inspector/Inspector.tsx')).Inspector }));

const LEAST_WIDTH = 260;
const MOST_SHARE = 0.6;
const KEY_STEPS: Record<string, number> = { ArrowLeft: 40, ArrowRight: -40 };

function resize(width: number): void {
  usePanels.setState({ inspectorWidth: Math.round(clamp(width, LEAST_WIDTH, innerWidth * MOST_SHARE)) });
}

function Splitter({ width }: { width: number }): ReactElement {
  function startDrag(down: PointerEvent): void {
    down.preventDefault();
    followPointer(down, { move: (event) => resize(width + down.clientX - event.clientX) });
  }
  return (
    <hr
      className="splitter"
      tabIndex={0}
      aria-label="Inspector width"
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={LEAST_WIDTH}
      aria-valuemax={Math.round(innerWidth * MOST_SHARE)}
      onPointerDown={startDrag}
      onKeyDown={({ key }: KeyboardEvent) => key in KEY_STEPS && resize(width + KEY_STEPS[key])}
    />
  );
}

function selectColumn(position: number): void {
  const id = idOf(wholeColumn(position));
  changeColumns([id], { hidden: false });
  goToColumn(id);
}

function close(): void {
  showPanel('inspector', false);
  focusGrid();
}

/** The inspector beside the grid, or under it on a phone. */
export function InspectorPanel({ file }: { file: OpenFile }): ReactElement {
  const width = usePanels((panels) => panels.inspectorWidth);
  const originalRow = useRows((rows) => rows.originalRow);
  const focus = useView((view) => view.selection?.focus);
  const columns = useView((view) => view.columns);
  const source = columns.find((column) => column.id === focus?.column)?.source;

  const loadCells = useCallback<LoadCells>(
    (row, sources, signal) =>
      Promise.all(
        sources.map((source) =>
          file.connection.ask('cells.readValue', { source, row }, { signal }).then(
            (data) => ({ data }),
            (error) => ({ error: messageOf(error) }),
          ),
        ),
      ),
    [file],
  );

  return (
    <aside
      className="side-panel"
      aria-label="Inspector"
      style={{ '--width': `${width}px` } as CSSProperties}
      onKeyDown={({ key }) => key === 'Escape' && focusGrid()}
    >
      <Splitter width={width} />
      <Lazily>
        <Inspector
          fields={file.fields}
          selection={focus && source && { row: originalRow(focus.row), source }}
          loadCells={loadCells}
          onSelectColumn={selectColumn}
        />
      </Lazily>
      <button type="button" className="icon-button" aria-label="Close the inspector" onClick={close}>
        <X size={16} />
      </button>
    </aside>
  );
}
