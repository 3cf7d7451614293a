import { shownType } from '../../../src/values/meaning/fields.ts';
import '../../ui/details.css';
import './tab/profile.css';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { isVariant } from '../../../src/arrow/variant-field.ts';
import { filterPathText } from '../../../src/compute/language/value-filter.ts';
import { pathField, routeOf } from '../../../src/paths/field.ts';
import { pathText } from '../../../src/paths/text.ts';
import { type ColumnPath, idOf } from '../../../src/table/path.ts';
import { useTab } from '../../tab/context.ts';
import { knownVariantPaths } from '../../tab/paths/known.ts';
import { usePathSummaries } from '../../tab/paths/summaries.ts';
import { summarizeFirstRows } from '../../tab/paths/summarize.ts';
import { CellError } from '../../ui/CellError.tsx';
import { isFinished } from './scan/plan.ts';
import { type ProfileView, useProfile } from './scan/use-profile.ts';
import { Profile } from './tab/Profile.tsx';
import { pathsWithin } from './tab/paths-within.ts';

/** A longer list would be slow to draw and of no use. The rest can be added as columns. */
const MAX_CHOICES = 500;

function statusOf({ footer, whole, matching, filter, awaitsScan }: ProfileView): string {
  if (awaitsScan && whole) return 'The matching rows have not been read yet.';
  if (awaitsScan) return `The rows have not been read yet.${footer ? ' These are the file’s own statistics.' : ''}`;
  if (!isFinished(whole)) return whole ? 'Reading all rows… These are the figures so far.' : 'Reading all rows…';
  return filter === 'on' && !isFinished(matching) ? 'Reading the matching rows…' : '';
}

function PathProfile({ path }: { path: ColumnPath }): ReactElement {
  const tab = useTab();
  const view = useProfile(path);
  const { matching, error, filter, awaitsScan, scan } = view;
  const whole = view.whole ?? view.footer;
  const status = error ? '' : statusOf(view);
  return (
    <>
      {error && <CellError message={error} />}
      {(status || error) && (
        <div className="profile-status">
          <p role="status">{status}</p>
          {(awaitsScan || error) && (
            <button type="button" className="button" onClick={scan}>
              {error ? 'Try again' : 'Scan all rows'}
            </button>
          )}
        </div>
      )}
      {filter === 'ignored' && (
        <p className="profile-status">The filter did not finish, so these figures are for all rows.</p>
      )}
      {whole && <Profile profiled={{ path: filterPathText(tab.fields, path), whole, matching }} filter={filter} />}
    </>
  );
}

/** The profile of the selected column, or of any field or path within it. Give it the column as its key. */
export function ColumnTab({ source }: { source: ColumnPath }): ReactElement {
  const tab = useTab();
  const { fields } = tab;
  const summaries = usePathSummaries();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new summary means that more paths are known.
  const choices = useMemo(
    () => [source, ...pathsWithin(fields, source, knownVariantPaths(tab)).slice(0, MAX_CHOICES)],
    [tab, source, summaries],
  );
  const [chosen, choose] = useState<string>();
  const path = choices.find((choice) => idOf(choice) === chosen) ?? source;
  useEffect(() => {
    const { hops, end } = routeOf(tab.fields, path);
    if (isVariant(end)) void summarizeFirstRows(tab, { ...path, steps: path.steps.slice(0, hops.length) });
  }, [tab, path]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus.
    <div className="stack details profile" tabIndex={0}>
      <header className="details-heading">
        <h2>{pathText(fields, path)}</h2>
        <p className="details-type truncated">{shownType(pathField(fields, path))}</p>
      </header>
      {choices.length > 1 && (
        <select
          className="input"
          aria-label="Part of the column"
          value={idOf(path)}
          onChange={(event) => choose(event.target.value)}
        >
          {choices.map((choice) => (
            <option key={idOf(choice)} value={idOf(choice)}>
              {choice === source ? `Whole column (${choices.length - 1} within)` : pathText(fields, choice)}
            </option>
          ))}
        </select>
      )}
      <PathProfile key={idOf(path)} path={path} />
    </div>
  );
}
