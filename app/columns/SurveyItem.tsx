import { type ReactElement, useEffect } from 'react';
import { pathText } from '../../src/paths/text.ts';
import type { ColumnPath } from '../../src/table/path.ts';
import type { Census } from '../../src/variant/census.ts';
import { useExtent } from '../file/extent.ts';
import type { OpenFile } from '../file/store.ts';
import { showRowsWhere } from '../paths/show-rows.ts';
import { surveyAllRows, surveyFirstRows } from '../paths/survey.ts';
import { countText, quantityText } from '../shell/count-text.ts';
import type { SurveyLine } from './outline.ts';
import { Shares } from './Shares.tsx';

/** A filter sees no value in a bad line, and so can find it. Damage deep in a Variant it does not look for. */
function InvalidShare({ variant, census }: { variant: ColumnPath; census: Census }): ReactElement {
  const count = <b>{countText(census.invalid)}</b>;
  return census.badLines === census.invalid ? (
    <button
      type="button"
      className="share invalid"
      title="Show these rows"
      onClick={() => showRowsWhere(variant, (subject) => `not exists(${subject})`)}
    >
      <span className="share-name">bad lines</span> {count}
    </button>
  ) : (
    <span className="share invalid" title="Their paths are not counted">
      <span className="share-name">invalid</span> {count}
    </span>
  );
}

/** How many rows the paths below were found in, the way to look at all, and what the Variant itself holds. */
export function SurveyItem({ file, line: { variant, survey } }: { file: OpenFile; line: SurveyLine }): ReactElement {
  const { rows, census, error, cancel } = survey ?? {};
  const isAll = useExtent(({ numRows, isCounted }) => isCounted && rows === numRows);
  const text = pathText(file.fields, variant);
  useEffect(() => void surveyFirstRows(file, variant), [file, variant]);

  if (error) {
    return (
      <p className="survey-error" title={error}>
        {error}
      </p>
    );
  }
  if (!census || rows === undefined) return <div className="survey-head">Looking for paths…</div>;
  const action = cancel ? 'Cancel' : 'Scan all';
  return (
    <>
      <div className="survey-head">
        <span aria-live="polite">
          {cancel ? 'Scanning all rows…' : `${isAll ? 'All' : 'First'} ${quantityText(rows, 'row')}`}
        </span>
        {!isAll && (
          <button
            type="button"
            className="link-button"
            aria-label={cancel ? `Cancel the scan of ${text}` : `Scan all rows of ${text} for paths`}
            onClick={cancel ?? (() => surveyAllRows(file, variant))}
          >
            {action}
          </button>
        )}
      </div>
      <Shares path={variant} text={text} count={census.root}>
        {census.invalid > 0 && <InvalidShare variant={variant} census={census} />}
        {census.isTruncated && (
          <span className="share" title="Some paths are left out, for being too many or too deep">
            <span className="share-name">paths left out</span>
          </span>
        )}
      </Shares>
    </>
  );
}
