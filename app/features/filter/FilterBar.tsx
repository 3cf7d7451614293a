import './filter.css';
import { Shuffle } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useQueryStatus, useTab, useView } from '../../tab/context.ts';
import { remediesFor } from '../../tab/notices.ts';
import { Banner } from '../../ui/Banner.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { lazyPart } from '../../ui/lazy-part.tsx';
import { TruncationBanner } from '../sort/TruncationBanner.tsx';
import { FaultBanner, type FaultyFilter } from './FaultBanner.tsx';
import { FilterInput } from './FilterInput.tsx';
import { ResultSummary } from './ResultSummary.tsx';
import { drawSample } from './refine.ts';
import { SearchInput } from './SearchInput.tsx';
import { ZoneBanner } from './ZoneBanner.tsx';

const Refinements = lazyPart(() => import('./Refinements.tsx'), 'Refinements');

function RowTools(): ReactElement {
  const tab = useTab();
  const find = useQueryStatus((status) => status.find);
  const isSampled = useView((view) => !!view.sample);
  return (
    <>
      <SearchInput />
      <IconButton
        label="Sample"
        title="Sample: show some rows at random"
        icon={Shuffle}
        aria-pressed={isSampled}
        onClick={() => (isSampled ? tab.view.setState({ sample: undefined }) : drawSample(tab))}
      />
      {find && !find.fault && <ResultSummary find={find} />}
    </>
  );
}

/** The filter of an answer has a `label`, and `children` in place of the tools for a file's rows. */
export function FilterBar({ label, children }: { label?: string; children?: ReactNode }): ReactElement {
  const find = useQueryStatus((status) => status.find);
  const filter = useView((view) => view.filter);
  const isRefined = useView(({ duplicates, sample, marks }) => !!(duplicates || sample || marks));
  const tab = useTab();
  const [refused, setRefused] = useState<FaultyFilter>();
  // A filter that is typed is checked before it is applied, but one from a link is not.
  const fault = refused ?? (find?.fault && { ...find.fault, filter });
  return (
    <search className="query" aria-label={label}>
      <div className="bar filter-bar">
        <FilterInput label={label} isInvalid={!!fault} onFault={setRefused} />
        {children ?? <RowTools />}
        {find?.phase === 'running' && <div className="filter-progress" style={{ scale: `${find.share} 1` }} />}
      </div>
      {(isRefined || tab.isFolder) && <Refinements />}
      {fault && <FaultBanner fault={fault} />}
      {find?.error && <Banner message={find.error.message} actions={remediesFor(tab, find.error)} />}
      {find?.hint && !fault && <ZoneBanner hint={find.hint} />}
      <TruncationBanner />
    </search>
  );
}
