import { countText } from '../../../src/values/number-text.ts';
import './report.css';
import type { ReactElement } from 'react';
import type { QueryReport, Skipped } from '../../../src/compute/filter/prune/report.ts';
import { PRUNE_METHODS, type PruneMethod } from '../../../src/table/zone-maps.ts';
import { sizeText } from '../../../src/values/bytes-text.ts';
import { useExtent, useTab, useView } from '../../tab/context.ts';

const METHOD_NAMES: Record<PruneMethod, string> = {
  partition: 'Partitions',
  log: 'Table log',
  statistics: 'Statistics',
  'bloom filter': 'Bloom filters',
  dictionary: 'Dictionaries',
  'page index': 'Page index',
};

const UNIT_NAMES: Record<keyof Skipped, string> = {
  files: 'Files',
  rowGroups: 'Row groups',
  pages: 'Pages',
  rows: 'Rows',
};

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
        <b>{text(part)}</b>
        {part > whole ? `, some of its ${text(whole)} twice` : ` of ${text(whole)}`}
      </span>
      <progress className="progress" aria-hidden="true" value={part} max={whole} />
    </p>
  );
}

/** What each of the file's indexes spared the filter from reading. */
export function Report({ report }: { report: QueryReport }): ReactElement {
  const { size, isFolder, version } = useTab();
  const { numRows } = useExtent();
  const hasFilter = useView((view) => view.filter !== '');
  const { skipped, rowsTested, bytesRead } = report;
  const isAtHand: Partial<Record<PruneMethod, boolean>> = {
    partition: isFolder,
    log: isFolder && version !== undefined,
  };
  const methods = PRUNE_METHODS.filter((method) => isAtHand[method] ?? true);
  const units = (['files', 'rowGroups', 'pages', 'rows'] as const).slice(isFolder ? 0 : 1);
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
              {units.map((unit) => (
                <th key={unit} scope="col">
                  {UNIT_NAMES[unit]}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {methods.map((method) => (
              <tr key={method} className={skipped[method] ? undefined : 'unused'}>
                <th scope="row">{METHOD_NAMES[method]}</th>
                {units.map((unit) => (
                  <td key={unit}>{skipped[method]?.[unit] ? countText(skipped[method][unit]) : '–'}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p className="report-note">
        {hasFilter
          ? 'Each line counts what the ones above it could not skip.'
          : 'No index helps a search, so it reads every text column.'}{' '}
        Bytes that were already in memory are not counted.
      </p>
    </div>
  );
}
