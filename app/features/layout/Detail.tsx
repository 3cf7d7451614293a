// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must take the keyboard.

import './detail.css';
import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { ColumnTotal } from '../../../src/table/column-totals.ts';
import {
  type ChunkLayout,
  factsOf,
  type LayoutSummary,
  type PageLayout,
  ratioText,
} from '../../../src/table/layout.ts';
import { sizeText } from '../../../src/values/bytes-text.ts';
import { countText } from '../../../src/values/number-text.ts';
import { useTab } from '../../tab/context.ts';
import { isRemote } from '../../tab/source.ts';
import { Awaited } from '../../ui/Awaited.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import type { ChunkPosition } from './chunk-position.ts';
import { FactList } from './FactList.tsx';
import { Pages } from './Pages.tsx';
import { groupName, pluralOf } from './wording.ts';

/** Where pages are small, finding their headers fetches the whole chunk. */
const FREE_BYTES = 100e6;

function ColumnDetail({ column }: { column: number }): ReactElement {
  const tab = useTab();
  const answer = useAnswer((signal) => tab.table.ask('layout.columnFacts', column, { signal }), [tab, column]);
  return answer.value ? <FactList facts={answer.value} /> : <Awaited answer={answer} work="Reading the column" />;
}

function ChunkDetail({ group, column }: Required<ChunkPosition>): ReactElement {
  const tab = useTab();
  const answer = useAnswer(
    async (signal): Promise<ChunkLayout> => {
      const pages: PageLayout[] = [];
      const onEvent = (run: PageLayout[]): void => void pages.push(...run);
      return { facts: await tab.table.ask('layout.chunk', { group, column }, { signal, onEvent }), pages };
    },
    [tab, group, column],
  );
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

function Pane({ title, onClose, children }: { title: string; onClose(): void; children: ReactNode }): ReactElement {
  return (
    <section className="layout-detail" aria-label="Details">
      <header className="bar">
        <h2 title={title}>{title}</h2>
        <IconButton label="Close the details" icon={X} size={16} onClick={onClose} />
      </header>
      <div tabIndex={0}>{children}</div>
    </section>
  );
}

/** A nested column's parts together. */
export function TotalDetail({ total, onClose }: { total: ColumnTotal; onClose(): void }): ReactElement {
  const { name, bytes, rawBytes = 0, leaves } = total;
  const facts = factsOf({
    Size: sizeText(bytes),
    Uncompressed: rawBytes > 0 && sizeText(rawBytes),
    Ratio: ratioText(rawBytes, bytes),
    'Stored columns': countText(leaves.length),
  });
  return (
    <Pane title={name} onClose={onClose}>
      <h3>All parts</h3>
      <FactList facts={facts} />
    </Pane>
  );
}

interface Props {
  summary: LayoutSummary;
  place: ChunkPosition;
  onPick(place: ChunkPosition): void;
  onClose(): void;
}

/** The picked column, or its chunk down to the pages. */
export function Detail({ summary, place: { column, group }, onPick, onClose }: Props): ReactElement {
  const tab = useTab();
  const { columns, groups, groupNoun, chunkBytes } = summary;
  const { path } = columns[column];
  return (
    <Pane title={path} onClose={onClose}>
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
        <ColumnDetail column={column} />
      ) : (
        <Costly
          key={`${group} ${column}`}
          bytes={isRemote(tab.source) ? chunkBytes[group * columns.length + column] : 0}
        >
          <ChunkDetail group={group} column={column} />
        </Costly>
      )}
    </Pane>
  );
}
