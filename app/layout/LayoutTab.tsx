import './layout.css';
import './lines.css';
import { type ReactElement, useCallback, useRef, useState } from 'react';
import type { Finding, LayoutSummary } from '../../src/table/layout.ts';
import { countedExtent } from '../file/extent.ts';
import type { OpenFile } from '../file/store.ts';
import { runJob } from '../jobs/jobs.ts';
import { Awaited } from './Awaited.tsx';
import { ChunkMap } from './ChunkMap.tsx';
import { ColumnSizes } from './ColumnSizes.tsx';
import { Detail } from './Detail.tsx';
import { FactList } from './FactList.tsx';
import { Findings } from './Findings.tsx';
import { Metadata } from './Metadata.tsx';
import type { Place } from './place.ts';
import { StoredSchema } from './StoredSchema.tsx';
import { useAnswer } from './use-answer.ts';

const WORK = 'Reading the layout';
/** The most characters that half of the tab has room for. */
const LONG_NAME = 28;

async function readSummary(file: OpenFile, outer: AbortSignal): Promise<LayoutSummary> {
  await countedExtent(file);
  return runJob(WORK, outer, ({ signal }) => file.connection.ask('layout.summary', undefined, { signal }));
}

function LayoutView({ file, summary }: { file: OpenFile; summary: LayoutSummary }): ReactElement {
  const { format, facts, findings, columns, groups, schema, metadata } = summary;
  const [place, setPlace] = useState<Place>();
  const [finding, setFinding] = useState<Finding>();
  const pair = useRef<HTMLDivElement>(null);
  /** The keyboard goes back to the list that it came from, rather than being lost with the details. */
  function close(): void {
    const lists = [...(pair.current?.querySelectorAll<HTMLElement>('[role="listbox"]') ?? [])];
    if (document.activeElement?.closest('.layout-detail')) lists.at(place?.group === undefined ? 0 : -1)?.focus();
    setPlace(undefined);
  }
  const hasLongNames =
    columns.some(({ path }) => path.length > LONG_NAME) || groups.some(({ label }) => label.length > LONG_NAME);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape closes the details from any control within.
    <div className="layout" onKeyDown={({ key }) => key === 'Escape' && close()}>
      <div className="layout-overview">
        <Findings findings={findings} columnCount={columns.length} onShow={setFinding} />
        <FactList facts={[['Format', format], ...facts]} />
        <div ref={pair} className={`layout-pair${hasLongNames ? ' stacked' : ''}`}>
          <ColumnSizes
            columns={columns}
            finding={finding}
            onShowAll={() => setFinding(undefined)}
            picked={place?.column}
            onPick={(column) => setPlace({ ...place, column })}
          />
          <ChunkMap summary={summary} place={place} onPick={setPlace} />
        </div>
        <StoredSchema schema={schema} />
        <Metadata entries={metadata} />
      </div>
      {place && <Detail file={file} summary={summary} place={place} onPick={setPlace} onClose={close} />}
    </div>
  );
}

/** Where the bytes of the open file go. */
export function LayoutTab({ file }: { file: OpenFile }): ReactElement {
  const answer = useAnswer(useCallback((signal) => readSummary(file, signal), [file]));
  return answer.value ? <LayoutView file={file} summary={answer.value} /> : <Awaited answer={answer} work={WORK} />;
}
