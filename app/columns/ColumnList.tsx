import './columns.css';
import './paths.css';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { indexFrom } from '../cells/chunk-cache.ts';
import type { OpenFile } from '../file/store.ts';
import { focusGrid } from '../grid/navigation.ts';
import { countText } from '../shell/count-text.ts';
import { isNarrow, showPanel, usePanels } from '../shell/panels.ts';
import { changeColumns } from '../view/column-actions.ts';
import { fieldOf, type ViewColumn } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { findByName } from './find.ts';
import { jumpTo } from './jump.ts';
import { ListLine } from './ListLine.tsx';
import { useOutline } from './use-outline.ts';

/** Lines drawn past each edge, so that Tab always has somewhere to go. */
const OVERSCAN = 8;

/** A path's column counts only while it is shown. */
const isListed = ({ source, hidden }: ViewColumn): boolean => source.steps.length === 0 || !hidden;

/** Every column, to find, pin, hide or go to, and the paths in it. Only the lines in sight are drawn. */
export function ColumnList({ file }: { file: OpenFile }): ReactElement {
  const { fields } = file;
  const columns = useView((view) => view.columns);
  const findRequests = usePanels((panels) => panels.findRequests);
  const input = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState('');
  const [scrolled, setScrolled] = useState(0);
  const { lines, onOpen } = useOutline(file, query);
  const found = useMemo(
    () => findByName(columns.filter(isListed), (column) => fieldOf(fields, column.source).name, query),
    [columns, fields, query],
  );
  useEffect(() => {
    if (findRequests > 0) input.current?.select();
  }, [findRequests]);

  const start = Math.max(0, indexFrom(lines, scrolled) - OVERSCAN);
  // The list is never taller than the screen.
  const end = indexFrom(lines, scrolled + Math.max(screen.height, innerHeight)) + OVERSCAN;
  const shownCount = found.filter((column) => !column.hidden).length;
  const hidesAll = shownCount === found.length;
  const foundIds = (): string[] => found.map((column) => column.id);

  function onKeyDown({ key }: KeyboardEvent): void {
    const best = lines.at(0)?.line;
    const path = best?.kind === 'column' ? best.column.source : best?.kind === 'path' && best.path;
    if (key === 'Enter' && path) jumpTo(path);
    if (key !== 'Escape') return;
    // There, the list lies over the grid.
    if (isNarrow()) showPanel('columns', false);
    focusGrid();
  }
  function find(text: string): void {
    setQuery(text);
    setScrolled(0);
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
      <div key={query} className="column-scroller" onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}>
        <ul style={{ height: lines.at(-1)?.end }}>
          {lines.slice(start, end).map((placed, place) => (
            <ListLine
              key={placed.line.key}
              file={file}
              placed={placed}
              index={start + place}
              count={lines.length}
              onOpen={onOpen}
            />
          ))}
        </ul>
        {lines.length === 0 && query && <p>No column has “{query}” in its name.</p>}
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
