import './tab/profile.css';
import { type ReactElement, type ReactNode, useEffect, useMemo, useState } from 'react';
import { pathField, routeOf } from '../../src/paths/field.ts';
import { pathText } from '../../src/paths/text.ts';
import type { ColumnPath } from '../../src/table/path.ts';
import { typeLabel } from '../../src/values/type-label.ts';
import { isVariant } from '../../src/variant/field.ts';
import { type OpenFile, useFile } from '../file/store.ts';
import { CellError } from '../inspector/CellError.tsx';
import { knownVariantPaths } from '../paths/known.ts';
import { useSurveys } from '../paths/store.ts';
import { surveyFirstRows } from '../paths/survey.ts';
import { idOf } from '../view/state.ts';
import { filterPath } from './chart/marks.ts';
import { isFinished } from './scan/plan.ts';
import { type ProfileView, useProfile } from './scan/use-profile.ts';
import { Profile } from './tab/Profile.tsx';
import { pathsWithin } from './tab/paths-within.ts';

/** A longer list would be slow to draw and of no use. The rest can be added as columns. */
const MOST_CHOICES = 500;

function statusOf({ whole, matching, isFiltered, awaitsScan }: ProfileView): string {
  if (awaitsScan) return whole ? 'The matching rows have not been scanned.' : 'The rows have not been scanned.';
  if (!isFinished(whole)) return 'Scanning all rows…';
  if (!isFiltered) return '';
  return isFinished(matching) ? 'The matching rows, against all rows.' : 'Scanning the matching rows…';
}

function PathProfile({ file, path }: { file: OpenFile; path: ColumnPath }): ReactElement {
  const view = useProfile(file, path);
  const { matching, error, isFiltered, awaitsScan, scan } = view;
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
      {whole && <Profile profiled={{ path: filterPath(file.fields, path), whole, matching }} isFiltered={isFiltered} />}
    </>
  );
}

function ColumnProfile({ file, source }: { file: OpenFile; source: ColumnPath }): ReactElement {
  const { fields } = file;
  const surveys = useSurveys(file);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new survey means that more paths are known.
  const choices = useMemo(
    () => [source, ...pathsWithin(fields, source, knownVariantPaths(file)).slice(0, MOST_CHOICES)],
    [file, source, surveys],
  );
  const [chosen, choose] = useState<string>();
  const path = choices.find((choice) => idOf(choice) === chosen) ?? source;
  useEffect(() => {
    const { hops, end } = routeOf(file.fields, path);
    if (isVariant(end)) void surveyFirstRows(file, { ...path, steps: path.steps.slice(0, hops.length) });
  }, [file, path]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus.
    <div className="inspector-cell profile" tabIndex={0}>
      <header className="inspector-heading">
        <h2>{pathText(fields, path)}</h2>
        <p className="inspector-type">{typeLabel(pathField(fields, path))}</p>
      </header>
      {choices.length > 1 && (
        <select
          className="input"
          aria-label="Part to profile"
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
      <PathProfile key={idOf(path)} file={file} path={path} />
    </div>
  );
}

/** The profile of the selected column, or of any field or path within it. */
export function ColumnTab({ source }: { source: ColumnPath }): ReactNode {
  const file = useFile((state) => state.file);
  return file && <ColumnProfile key={idOf(source)} file={file} source={source} />;
}
