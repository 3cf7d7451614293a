import './report.css';
import type { ReactElement } from 'react';
import type { QueryReport, Skipped } from '../../src/query/prune/report.ts';
import { PRUNE_METHODS, type PruneMethod } from '../../src/table/zones.ts';
import { sizeText } from '../../src/values/bytes-text.ts';
import { useExtent } from '../file/extent.ts';
import { countText } from '../shell/count-text.ts';
import { useView } from '../view/store.ts';

const METHOD_NAMES: Record<PruneMethod, string> = {
  partition: 'Partitions',
  statistics: 'Statistics',
  'bloom filter': 'Bloom filters',
  dictionary: 'Dictionaries',
  'page index': 'Page index',
};

const UNITS = ['rowGroups', 'pages', 'rows'] as const;

function MethodRow({ method, skipped }: { method: PruneMethod; skipped: Skipped | undefined }): ReactElement {
  return (
    <tr className={skipped ? undefined : 'unused'}>
      <th scope="row">{METHOD_NAMES[method]}</th>
      {UNITS.map((unit) => (
        <td key={unit}>{skipped?.[unit] ? countText(skipped[unit]) : '–'}</td>
      ))}
    </tr>
  );
}

interface ShareProps {
  label: string;
  part: number;
  whole: number;
  text(amount: number): string;
}

function Share({ label, part, whole, text }: ShareProps): ReactElement {
  return (
    <p className="report-share">
      <span>{label}</span>{' '}
      <span>
        <b>{text(part)}</b> of {text(whole)}
      </span>
      <progress className="progress" aria-hidden="true" value={part} max={whole} />
    </p>
  );
}

/** What each of the file's indexes spared the filter from reading. */
export function Report({ report }: { report: QueryReport }): ReactElement {
  const { numRows, size, isFolder } = useExtent();
  const hasFilter = useView((view) => view.filter !== '');
  const { skipped, rowsTested, bytesRead } = report;
  const methods = PRUNE_METHODS.filter((method) => method !== 'partition' || isFolder);
  return (
    <div className="report">
      <h2>How the rows were found</h2>
      <Share label="Rows tested" part={rowsTested} whole={numRows} text={countText} />
      <Share label="Bytes read" part={bytesRead} whole={size} text={sizeText} />
      {hasFilter && (
        <table>
          <thead>
            <tr>
              <th scope="col">Skipped by</th>
              <th scope="col">Row groups</th>
              <th scope="col">Pages</th>
              <th scope="col">Rows</th>
            </tr>
          </thead>
          <tbody>
            {methods.map((method) => (
              <MethodRow key={method} method={method} skipped={skipped[method]} />
            ))}
          </tbody>
        </table>
      )}
      <p className="report-note">
        {hasFilter
          ? 'Each method is tried on what those above it have left.'
          : 'No index helps a search, so it reads every text column.'}{' '}
        Bytes that were already in memory are not counted.
      </p>
    </div>
  );
}
