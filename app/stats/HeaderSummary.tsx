// Text here is drawn from attributes, so that the text of a heading stays its name and type.

import './header.css';
import './chart-key.ts';
import type { ReactElement, ReactNode } from 'react';
import type { ColumnProfile } from '../../src/stats/profile.ts';
import { type OpenFile, useFile } from '../file/store.ts';
import { focusGrid } from '../grid/navigation.ts';
import { countText, quantityText } from '../shell/count-text.ts';
import { Chart } from './chart/Chart.tsx';
import { filterPath } from './chart/marks.ts';
import { headerPlot, magnificationOf } from './chart/plot.ts';
import { rangeText, shareText } from './figure-text.ts';
import type { HeaderChartProps } from './HeaderChart.tsx';
import { useProfile } from './scan/use-profile.ts';

const PADDING = 21;

function NullShare({ profile: { nulls, rows } }: { profile: ColumnProfile }): ReactNode {
  if (!nulls?.value) return null;
  const title = `${quantityText(nulls.value, 'null')} in ${countText(rows.value)} ${nulls.basis === 'partial' ? 'so far' : ''}`;
  return <span className="header-nulls" data-text={shareText(nulls.value, rows.value)} title={title.trim()} />;
}

/** For the pointer. The keyboard has the same button in the Column tab. */
function ScanButton({ scan }: { scan(): void }): ReactElement {
  function onClick(): void {
    focusGrid();
    scan();
  }
  const title = 'Read all rows of the columns on screen, and chart them';
  return <button type="button" tabIndex={-1} aria-hidden title={title} data-text="Scan" onClick={onClick} />;
}

function FooterFigures({ footer }: { footer?: ColumnProfile }): ReactElement {
  const { min, max } = footer?.values ?? {};
  const figures = [
    min && `min ${min.value.text}`,
    max && `max ${max.value.text}`,
    footer?.nulls && quantityText(footer.nulls.value, 'null'),
  ].filter(Boolean);
  const label = figures.length > 0 ? `From the footer: ${figures.join(', ')}` : 'The footer has no figures';
  return (
    <div className="header-line header-footer" role="img" aria-label={label} title={label}>
      <span data-text={footer && (rangeText(footer.values) || '–')} />
      {footer && <NullShare profile={footer} />}
    </div>
  );
}

function Summary({ file, column, field, width }: HeaderChartProps & { file: OpenFile }): ReactNode {
  const { footer, whole, matching, error, isFiltered, awaitsScan, scan } = useProfile(file, column.source);
  if (error) {
    return (
      <div className="header-line header-footer" role="img" aria-label={`No statistics: ${error}`} title={error}>
        <span data-text="No statistics" />
      </div>
    );
  }
  if (!whole && !awaitsScan) return <div className="header-waiting" />;
  if (!whole) {
    return (
      <>
        <FooterFigures footer={footer} />
        <div className="header-line">
          <span data-text={footer?.nulls || footer?.values.min ? 'footer' : ''} />
          <ScanButton scan={scan} />
        </div>
      </>
    );
  }

  const profiled = { path: filterPath(file.fields, column.source), whole, matching };
  const plot = headerPlot(profiled, width - PADDING);
  if (plot.marks.length === 0) return null;
  const magnification = magnificationOf(plot);
  return (
    <>
      <Chart
        label={`Chart of ${field.name}`}
        profiled={profiled}
        plot={plot}
        isFiltered={isFiltered}
        onEscape={focusGrid}
      />
      <div className="header-line" aria-hidden>
        <span data-text={plot.caption} />
        {magnification > 1 && <span className="header-scale" data-text={`×${countText(magnification)}`} />}
        {awaitsScan ? <ScanButton scan={scan} /> : <NullShare profile={whole} />}
      </div>
    </>
  );
}

/** A column's chart or, until the user asks for a scan, the figures of the footer. */
export function HeaderSummary(props: HeaderChartProps): ReactNode {
  const file = useFile((state) => state.file);
  // A click here must not reach the heading, which sorts.
  return (
    <div className="header-summary" role="none" onClick={(event) => event.stopPropagation()}>
      {file && <Summary file={file} {...props} />}
    </div>
  );
}
