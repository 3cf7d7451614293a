import { type ColumnTotal, columnTotals } from '../../../src/table/column-totals.ts';
import { huesOf } from './size-lines.ts';
import './layout.css';
import './lines.css';
import { type ReactElement, useMemo, useRef, useState } from 'react';
import type { Diagnostic, LayoutSummary } from '../../../src/table/layout.ts';
import { useTab } from '../../tab/context.ts';
import { countedExtent } from '../../tab/extent.ts';
import { runJob } from '../../tab/jobs.ts';
import type { Tab } from '../../tab/tab.ts';
import { Awaited } from '../../ui/Awaited.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { ChunkMap } from './ChunkMap.tsx';
import { ColumnSizes } from './ColumnSizes.tsx';
import type { ChunkPosition } from './chunk-position.ts';
import { Detail, TotalDetail } from './Detail.tsx';
import { Diagnostics } from './Diagnostics.tsx';
import { FactList } from './FactList.tsx';
import { Metadata } from './Metadata.tsx';
import { StoredSchema } from './StoredSchema.tsx';

const WORK = 'Reading the layout';

async function readSummary(tab: Tab, outer: AbortSignal): Promise<LayoutSummary> {
  await countedExtent(tab);
  return runJob(tab, WORK, outer, ({ signal }) => tab.table.ask('layout.summary', undefined, { signal }));
}

function LayoutView({ summary }: { summary: LayoutSummary }): ReactElement {
  const { format, facts, diagnostics, columns, schema, metadata } = summary;
  const [picked, setPicked] = useState<ChunkPosition | ColumnTotal>();
  const [place, total] = picked && 'leaves' in picked ? [undefined, picked] : [picked, undefined];
  const [diagnostic, setDiagnostic] = useState<Diagnostic>();
  const totals = useMemo(() => columnTotals(columns), [columns]);
  const hues = useMemo(() => huesOf(totals, columns.length), [totals, columns]);
  const pair = useRef<HTMLDivElement>(null);
  /** The keyboard goes back to the list that it came from, rather than being lost with the details. */
  function close(): void {
    const lists = [...(pair.current?.querySelectorAll<HTMLElement>('[role="listbox"]') ?? [])];
    if (document.activeElement?.closest('.layout-detail')) lists.at(place?.group === undefined ? 0 : -1)?.focus();
    setPicked(undefined);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape closes the details from any control within.
    <div className="layout" onKeyDown={({ key }) => key === 'Escape' && close()}>
      <div className="layout-overview stack">
        <Diagnostics diagnostics={diagnostics} columnCount={columns.length} onShow={setDiagnostic} />
        <FactList facts={[['Format', format], ...facts]} />
        <div ref={pair} className="layout-pair">
          <ColumnSizes
            columns={columns}
            totals={totals}
            hues={hues}
            diagnostic={diagnostic}
            onShowAll={() => setDiagnostic(undefined)}
            picked={total ?? place?.column}
            onPick={(line) => setPicked(typeof line === 'number' ? { ...place, column: line } : line)}
          />
          <ChunkMap summary={summary} hues={hues} place={place} onPick={setPicked} />
        </div>
        <StoredSchema schema={schema} />
        <Metadata entries={metadata} />
      </div>
      {total && <TotalDetail total={total} onClose={close} />}
      {place && <Detail summary={summary} place={place} onPick={setPicked} onClose={close} />}
    </div>
  );
}

/** Where the bytes of the open file go. */
export function LayoutTab(): ReactElement {
  const tab = useTab();
  const answer = useAnswer((signal) => readSummary(tab, signal), [tab]);
  return answer.value ? <LayoutView summary={answer.value} /> : <Awaited answer={answer} work={WORK} />;
}
