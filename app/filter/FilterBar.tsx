import './filter.css';
import { type ReactElement, useState } from 'react';
import type { OpenFile } from '../file/store.ts';
import { Banner } from '../notices/Banner.tsx';
import { useQueryStatus } from '../query/status.ts';
import { useQuery } from '../query/use-query.ts';
import { TruncationBanner } from '../sort/TruncationBanner.tsx';
import { useView } from '../view/store.ts';
import { FaultBanner, type FaultyFilter } from './FaultBanner.tsx';
import { FilterInput } from './FilterInput.tsx';
import { ResultSummary } from './ResultSummary.tsx';
import { SearchInput } from './SearchInput.tsx';

export function FilterBar({ file }: { file: OpenFile }): ReactElement {
  const runAgain = useQuery(file);
  const find = useQueryStatus((status) => status.find);
  const filter = useView((view) => view.filter);
  const [refused, setRefused] = useState<FaultyFilter>();
  // A filter that is typed is checked before it is applied, but one from a link is not.
  const fault = refused ?? (find?.fault && { ...find.fault, filter });
  return (
    <search className="query">
      <div className="filter-bar">
        <FilterInput file={file} isInvalid={!!fault} onFault={setRefused} />
        <SearchInput />
        {find && !find.fault && <ResultSummary file={file} find={find} onRunAgain={runAgain} />}
        {find?.phase === 'running' && <div className="filter-progress" style={{ scale: `${find.share} 1` }} />}
      </div>
      {fault && <FaultBanner fault={fault} />}
      {find?.error && <Banner message={find.error} />}
      <TruncationBanner />
    </search>
  );
}
