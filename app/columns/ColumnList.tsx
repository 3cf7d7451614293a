import './columns.css';
import type { Field } from 'apache-arrow';
import { Eye, EyeOff, Pin, Search } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { typeLabel } from '../../src/values/type-label.ts';
import { focusGrid, goToColumn } from '../grid/navigation.ts';
import { countText } from '../shell/count-text.ts';
import { isNarrow, showPanel, usePanels } from '../shell/panels.ts';
import { changeColumns } from '../view/column-actions.ts';
import { fieldOf, type ViewColumn } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { findByName } from './find.ts';

const ITEM_HEIGHT = 28;
/** Items drawn past each edge, so that Tab always has somewhere to go. */
const OVERSCAN = 8;

function jumpTo(column: ViewColumn): void {
  if (column.hidden) changeColumns([column.id], { hidden: false });
  if (isNarrow()) showPanel('columns', false);
  goToColumn(column.id);
  focusGrid();
}

interface ItemProps {
  column: ViewColumn;
  field: Field;
  index: number;
  count: number;
}

function ColumnItem({ column, field, index, count }: ItemProps): ReactElement {
  const { id, hidden, pinned } = column;
  const isCurrent = useView((view) => view.selection?.focus.column === id);
  const type = typeLabel(field);
  const Visibility = hidden ? EyeOff : Eye;
  return (
    <li
      className={`column-item${hidden ? ' hidden' : ''}`}
      style={{ top: index * ITEM_HEIGHT, height: ITEM_HEIGHT }}
      aria-current={isCurrent}
      aria-posinset={index + 1}
      aria-setsize={count}
    >
      <button type="button" className="column-link" title={`${field.name}\n${type}`} onClick={() => jumpTo(column)}>
        <span className="column-name">{field.name}</span> <span className="column-type">{type}</span>
      </button>
      <button
        type="button"
        className={`icon-button${pinned ? ' set' : ''}`}
        title={pinned ? 'Unpin' : 'Pin'}
        aria-label={`${pinned ? 'Unpin' : 'Pin'} ${field.name}`}
        onClick={() => changeColumns([id], { pinned: !pinned })}
      >
        <Pin size={14} />
      </button>
      <button
        type="button"
        className={`icon-button${hidden ? ' set' : ''}`}
        title={hidden ? 'Show' : 'Hide'}
        aria-label={`${hidden ? 'Show' : 'Hide'} ${field.name}`}
        onClick={() => changeColumns([id], { hidden: !hidden })}
      >
        <Visibility size={14} />
      </button>
    </li>
  );
}

/** Every column of the view, to find, pin, hide or go to. Only those in sight are drawn. */
export function ColumnList({ fields }: { fields: readonly Field[] }): ReactElement {
  const columns = useView((view) => view.columns);
  const findRequests = usePanels((panels) => panels.findRequests);
  const input = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState('');
  const [first, setFirst] = useState(0);
  const found = useMemo(
    () => findByName(columns, (column) => fieldOf(fields, column.source).name, query),
    [columns, fields, query],
  );
  useEffect(() => {
    if (findRequests > 0) input.current?.select();
  }, [findRequests]);

  const start = Math.max(0, first - OVERSCAN);
  // The list is never taller than the screen.
  const end = first + Math.ceil(Math.max(screen.height, innerHeight) / ITEM_HEIGHT) + OVERSCAN;
  const shownCount = found.filter((column) => !column.hidden).length;
  const hidesAll = shownCount === found.length;
  const foundIds = (): string[] => found.map((column) => column.id);

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === 'Enter' && found.length > 0) jumpTo(found[0]);
    if (key === 'Escape') focusGrid();
  }
  function find(text: string): void {
    setQuery(text);
    setFirst(0);
  }

  return (
    <aside className="column-list" aria-label="Columns">
      <div className="column-find">
        <Search size={14} />
        <input
          ref={input}
          type="search"
          className="input"
          placeholder="Find a column"
          aria-label="Find a column"
          spellCheck={false}
          value={query}
          onChange={(event) => find(event.target.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      <div
        key={query}
        className="column-scroller"
        onScroll={(event) => setFirst(Math.floor(event.currentTarget.scrollTop / ITEM_HEIGHT))}
      >
        <ul style={{ height: found.length * ITEM_HEIGHT }}>
          {found.slice(start, end).map((column, place) => (
            <ColumnItem
              key={column.id}
              column={column}
              field={fieldOf(fields, column.source)}
              index={start + place}
              count={found.length}
            />
          ))}
        </ul>
        {found.length === 0 && query && <p>No column has “{query}” in its name.</p>}
      </div>
      {found.length > 0 && (
        <div className="column-total">
          {countText(shownCount)} of {countText(found.length)} shown
          <button type="button" onClick={() => changeColumns(foundIds(), { hidden: hidesAll })}>
            {hidesAll ? 'Hide' : 'Show'} {query ? 'these' : 'all'}
          </button>
        </div>
      )}
    </aside>
  );
}
