import { X } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { type ColumnLayout, type Finding, ratioText } from '../../src/table/layout.ts';
import { sizeText } from '../../src/values/bytes-text.ts';
import { findByName } from '../columns/find.ts';
import { FindBox } from './FindBox.tsx';
import { PickList } from './PickList.tsx';
import { shareText } from './wording.ts';

const MOST_LINES = 12;

interface Props {
  columns: readonly ColumnLayout[];
  /** Only its columns are listed. */
  finding: Finding | undefined;
  onShowAll(): void;
  picked: number | undefined;
  onPick(column: number): void;
}

/** The stored columns, the largest first. */
export function ColumnSizes({ columns, finding, onShowAll, picked, onPick }: Props): ReactElement {
  const [query, setQuery] = useState('');
  const listed = useMemo(() => {
    const bySize = [...(finding?.columns ?? columns.keys())].sort((a, b) => columns[b].bytes - columns[a].bytes);
    return findByName(bySize, (column) => columns[column].path, query);
  }, [columns, finding, query]);
  const total = columns.reduce((sum, { bytes }) => sum + bytes, 0);
  const largest = columns.reduce((most, { bytes }) => Math.max(most, bytes), 1);
  const hasRatios = columns.some(({ rawBytes }) => rawBytes);
  const place = picked === undefined ? -1 : listed.indexOf(picked);

  function drawLine(index: number): ReactElement {
    const { path, tag, bytes, rawBytes = 0 } = columns[listed[index]];
    return (
      <>
        <span className="name" title={path}>
          <i className="size-bar" style={{ width: `${(100 * bytes) / largest}%` }} />
          <span className="path">
            <bdi>{path}</bdi>
          </span>{' '}
          {tag && <small>{tag}</small>}
        </span>{' '}
        <span className="figure">{sizeText(bytes)}</span>{' '}
        <span className="figure minor">{shareText(bytes, total)}</span>{' '}
        {hasRatios && <span className="figure minor">{ratioText(rawBytes, bytes)}</span>}
      </>
    );
  }

  return (
    <section>
      <header>
        <h2>Columns by size</h2>
        {finding && (
          <button
            type="button"
            className="button"
            aria-label={`${finding.title}: list all columns`}
            onClick={onShowAll}
          >
            {finding.title} <X size={14} />
          </button>
        )}
        {columns.length > MOST_LINES && <FindBox label="Find a stored column" value={query} onChange={setQuery} />}
      </header>
      <div className="layout-box">
        <div className="layout-heads" aria-hidden="true">
          <span className="name">Column</span>
          <span className="figure">Size</span>
          <span className="figure minor">Share</span>
          {hasRatios && <span className="figure minor">Ratio</span>}
        </div>
        {listed.length === 0 ? (
          <p className="layout-none">{query ? `No column has “${query}” in its name.` : 'There are no columns.'}</p>
        ) : (
          <PickList
            label="Columns by size"
            count={listed.length}
            mostLines={MOST_LINES}
            picked={place < 0 ? undefined : place}
            onPick={(index) => onPick(listed[index])}
          >
            {drawLine}
          </PickList>
        )}
      </div>
    </section>
  );
}
