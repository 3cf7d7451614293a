import { ChevronDown, ChevronRight, X } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { type ColumnTotal, partName } from '../../../src/table/column-totals.ts';
import { type ColumnLayout, type Diagnostic, ratioText } from '../../../src/table/layout.ts';
import { sizeText } from '../../../src/values/bytes-text.ts';
import { quantityText } from '../../../src/values/number-text.ts';
import { FindBox } from '../../ui/FindBox.tsx';
import { shareText } from '../../ui/share-text.ts';
import { findByName } from '../columns/find.ts';
import { PickList } from './PickList.tsx';
import { type SizeLine, sizeLines } from './size-lines.ts';
import { widthClass } from './wording.ts';

const MAX_LINES = 12;

interface Props {
  columns: readonly ColumnLayout[];
  totals: readonly ColumnTotal[];
  hues: Uint8Array;
  /** Only its columns are listed. */
  diagnostic: Diagnostic | undefined;
  onShowAll(): void;
  picked: SizeLine | undefined;
  onPick(line: SizeLine): void;
}

/** The columns, the largest first. A search or a finding lists the stored ones that it is about, with no totals. */
export function ColumnSizes({ columns, totals, hues, diagnostic, onShowAll, picked, onPick }: Props): ReactElement {
  const [query, setQuery] = useState('');
  const [opened, setOpened] = useState<ReadonlySet<ColumnTotal>>(new Set());
  const isFlat = diagnostic !== undefined || query.trim() !== '';
  const lines = useMemo((): readonly SizeLine[] => {
    if (!isFlat) return sizeLines(totals, opened);
    const bySize = [...(diagnostic?.columns ?? columns.keys())].sort((a, b) => columns[b].bytes - columns[a].bytes);
    return findByName(bySize, (column) => columns[column].path, query);
  }, [columns, totals, opened, isFlat, diagnostic, query]);
  const allBytes = totals.reduce((sum, { bytes }) => sum + bytes, 0);
  const largest = totals[0]?.bytes || 1;
  const hasRatios = columns.some(({ rawBytes }) => rawBytes);
  const hasTotals = !isFlat && totals.some(({ isNested }) => isNested);
  // A leaf that is picked in the map shows as its total, while that is closed.
  const total = typeof picked === 'number' ? totals.find(({ leaves }) => leaves.includes(picked)) : picked;
  const place = [picked, total].map((line) => (line === undefined ? -1 : lines.indexOf(line))).find((at) => at >= 0);

  function setOpen(total: ColumnTotal, isOpen: boolean): void {
    setOpened(new Set(isOpen ? [...opened, total] : [...opened].filter((other) => other !== total)));
  }

  function toggle(index: number): void {
    const line = lines[index];
    if (typeof line !== 'number') setOpen(line, !opened.has(line));
  }

  function drawName(line: SizeLine): ReactElement {
    if (typeof line === 'number') {
      const { path, parent, tag } = columns[line];
      const isUnderTotal = hasTotals && parent !== undefined;
      return (
        <>
          <span className={isUnderTotal ? 'path minor leaf' : 'path'} title={path}>
            <bdi>{isUnderTotal ? partName(columns[line]) : path}</bdi>
          </span>{' '}
          {tag && <small>{tag}</small>}
        </>
      );
    }
    const [Arrow, state] = opened.has(line) ? [ChevronDown, 'Open'] : [ChevronRight, 'Closed'];
    return (
      <>
        <span className="path" title={line.name}>
          <bdi>{line.name}</bdi>
        </span>{' '}
        <span className="parts">
          {quantityText(line.leaves.length, 'part')} <Arrow size={13} role="img" aria-label={state} />
        </span>
      </>
    );
  }

  function drawLine(index: number): ReactElement {
    const line = lines[index];
    const { bytes, rawBytes = 0 } = typeof line === 'number' ? columns[line] : line;
    const hue = hues[typeof line === 'number' ? line : line.leaves[0]];
    return (
      <>
        <span className="name">
          <i className="size-bar" data-hue={hue} style={{ width: `${(100 * bytes) / largest}%` }} />
          {drawName(line)}
        </span>{' '}
        <span className="figure">{sizeText(bytes)}</span>{' '}
        <span className="figure minor">{shareText(bytes, allBytes)}</span>{' '}
        {hasRatios && <span className="figure minor">{ratioText(rawBytes, bytes)}</span>}
      </>
    );
  }

  return (
    <section className={widthClass(lines.map((line) => (typeof line === 'number' ? columns[line].path : line.name)))}>
      <header>
        <h2>Columns by size</h2>
        {diagnostic && (
          <button
            type="button"
            className="button"
            aria-label={`${diagnostic.title}: list all columns`}
            onClick={onShowAll}
          >
            {diagnostic.title} <X size={14} />
          </button>
        )}
        {columns.length > MAX_LINES && <FindBox label="Find a stored column" value={query} onChange={setQuery} />}
      </header>
      <div className="layout-box">
        <div className="layout-heads" aria-hidden="true">
          <span className="name">Column</span>
          <span className="figure">Size</span>
          <span className="figure minor">Share</span>
          {hasRatios && <span className="figure minor">Ratio</span>}
        </div>
        {lines.length === 0 ? (
          <p className="layout-none">{query ? `No column has “${query}” in its name.` : 'There are no columns.'}</p>
        ) : (
          <PickList
            label="Columns by size"
            count={lines.length}
            mostLines={MAX_LINES}
            picked={place}
            onPick={(index) => onPick(lines[index])}
            onPress={toggle}
            onSideways={(step) => hasTotals && total?.isNested && setOpen(total, step > 0)}
          >
            {drawLine}
          </PickList>
        )}
      </div>
    </section>
  );
}
