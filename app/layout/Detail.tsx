// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must take the keyboard.

import './detail.css';
import { X } from 'lucide-react';
import { type ReactElement, useCallback, useState } from 'react';
import type { ChunkLayout, LayoutSummary, PageLayout } from '../../src/table/layout.ts';
import { sizeText } from '../../src/values/bytes-text.ts';
import { isRemote } from '../file/source.ts';
import type { OpenFile } from '../file/store.ts';
import { Awaited } from './Awaited.tsx';
import { FactList } from './FactList.tsx';
import { Pages } from './Pages.tsx';
import type { Place } from './place.ts';
import { useAnswer } from './use-answer.ts';
import { groupName, pluralOf } from './wording.ts';

/** Where pages are small, finding their headers fetches the whole chunk. */
const FREE_BYTES = 100e6;

function ColumnDetail({ file, column }: { file: OpenFile; column: number }): ReactElement {
  const answer = useAnswer(
    useCallback((signal) => file.connection.ask('layout.columnFacts', column, { signal }), [file, column]),
  );
  return answer.value ? <FactList facts={answer.value} /> : <Awaited answer={answer} work="Reading the column" />;
}

function ChunkDetail({ file, group, column }: { file: OpenFile } & Required<Place>): ReactElement {
  const load = useCallback(
    async (signal: AbortSignal): Promise<ChunkLayout> => {
      const pages: PageLayout[] = [];
      const onEvent = (run: PageLayout[]): void => void pages.push(...run);
      return { facts: await file.connection.ask('layout.chunk', { group, column }, { signal, onEvent }), pages };
    },
    [file, group, column],
  );
  const answer = useAnswer(load);
  if (!answer.value) return <Awaited answer={answer} work="Reading the pages" />;
  const { facts, pages } = answer.value;
  return (
    <>
      <FactList facts={facts} />
      {pages.length > 0 && <Pages pages={pages} />}
    </>
  );
}

function Costly({ bytes, children }: { bytes: number; children: ReactElement }): ReactElement {
  const [isAgreed, setAgreed] = useState(false);
  if (isAgreed || bytes <= FREE_BYTES) return children;
  return (
    <div className="awaited">
      <p>Listing these pages may fetch up to {sizeText(bytes)}.</p>
      <button type="button" className="button" onClick={() => setAgreed(true)}>
        List the pages
      </button>
    </div>
  );
}

interface Props {
  file: OpenFile;
  summary: LayoutSummary;
  place: Place;
  onPick(place: Place): void;
  onClose(): void;
}

/** The picked column, or its chunk down to the pages. */
export function Detail({ file, summary, place: { column, group }, onPick, onClose }: Props): ReactElement {
  const { columns, groups, groupNoun, chunkBytes } = summary;
  const { path } = columns[column];
  return (
    <section className="layout-detail" aria-label="Details">
      <header>
        <h2 title={path}>{path}</h2>
        <button type="button" className="icon-button" aria-label="Close the details" onClick={onClose}>
          <X size={16} />
        </button>
      </header>
      <div tabIndex={0}>
        <h3>
          {group === undefined ? `All ${pluralOf(groupNoun)}` : groupName(summary, group)}
          {groups.length > 0 && (
            <button
              type="button"
              className="link-button"
              onClick={() => onPick({ column, group: group === undefined ? 0 : undefined })}
            >
              {group === undefined ? 'Show pages' : 'Whole column'}
            </button>
          )}
        </h3>
        {group === undefined ? (
          <ColumnDetail file={file} column={column} />
        ) : (
          <Costly
            key={`${group} ${column}`}
            bytes={isRemote(file.source) ? chunkBytes[group * columns.length + column] : 0}
          >
            <ChunkDetail file={file} group={group} column={column} />
          </Costly>
        )}
      </div>
    </section>
  );
}
