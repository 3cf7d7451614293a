import { type ReactNode, useMemo } from 'react';
import { typeLabel } from '../../src/values/type-label.ts';
import { ValueActions } from '../filter/ValueActions.tsx';
import { OriginMark } from '../paths/OriginMark.tsx';
import { fieldOf, idOf } from '../view/state.ts';
import { CellError } from './CellError.tsx';
import { placeOf } from './place.ts';
import type { TabProps } from './tab.ts';
import { cellField, useCells } from './use-cells.ts';
import { ValueView } from './views/ValueView.tsx';

export function CellTab({ fields, row, source, looks, loadCells }: TabProps): ReactNode {
  const columns = useMemo(() => [source], [source]);
  const { cells, loading } = useCells(fields, row, columns, loadCells);
  const cell = cells.at(0);
  // The heading names the cell that is shown, which trails the selection while the next one loads.
  const shown = cell ?? { source, field: fieldOf(fields, source), row };
  const value = cell && 'value' in cell ? cell.value : undefined;
  return (
    <div className="inspector-cell" aria-busy={loading}>
      <div className="inspector-heading">
        <h2>{shown.field.name}</h2>
        <span className="inspector-facts">Row {shown.row.toLocaleString('en-US')}</span>
        <span className="inspector-type">
          {typeLabel(cellField(shown))}
          {value?.origin && (
            <>
              {` · ${value.type}`}
              <OriginMark origin={value.origin} />
            </>
          )}
        </span>
        <div className="inspector-bar">
          {cell && value && !value.fault && <ValueActions path={cell.source} value={value} />}
        </div>
      </div>
      {!cell && <p className="inspector-facts">Loading…</p>}
      {cell && 'error' in cell && <CellError message={cell.error} />}
      {cell && value && (
        <ValueView key={idOf(cell.source)} value={value} place={placeOf(fields, cell.source)} {...looks(cell.field)} />
      )}
    </div>
  );
}
