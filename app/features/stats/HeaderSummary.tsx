// Text here is drawn from attributes, so that the text of a heading stays its name and type.

import { countText, quantityText } from '../../../src/values/number-text.ts';
import './header.css';
import type { ReactElement, ReactNode } from 'react';
import { filterPathText } from '../../../src/compute/language/value-filter.ts';
import type { ColumnProfile } from '../../../src/compute/stats/profile.ts';
import { useTab } from '../../tab/context.ts';
import { focusGrid } from '../../ui/focus.ts';
import { shareText } from '../../ui/share-text.ts';
import { Chart } from './chart/Chart.tsx';
import { headerPlot, magnificationOf } from './chart/plot.ts';
import { firstFitting, smallWidth } from './chart/small-text.ts';
import { rangeTexts } from './figure-text.ts';
import type { HeaderChartProps } from './HeaderChart.tsx';
import { useProfile } from './scan/use-profile.ts';

const PADDING = 21;

const GAP = 6;
const SCAN = 'Scan';

const nullsText = ({ nulls, rows }: ColumnProfile): string | undefined =>
  nulls?.value ? `∅ ${shareText(nulls.value, rows.value)}` : undefined;

function NullShare({ profile }: { profile: ColumnProfile }): ReactNode {
  const { nulls, rows } = profile;
  if (!nulls?.value) return null;
  const title = `${quantityText(nulls.value, 'null')} in ${countText(rows.value)} ${nulls.basis === 'partial' ? 'so far' : ''}`;
  return <span data-text={nullsText(profile)} title={title.trim()} />;
}

const roomBeside = (width: number, texts: readonly (string | undefined)[]): number =>
  texts.reduce((room, text) => room - (text ? smallWidth(text) + GAP : 0), width);

/** The longest caption that fits. The share of nulls gives way to the shortest. */
function Caption({
  texts,
  width,
  profile,
}: {
  texts: readonly string[];
  width: number;
  profile?: ColumnProfile;
}): ReactElement {
  const shared = firstFitting(texts, roomBeside(width, [profile && nullsText(profile)]));
  const text = shared ?? firstFitting(texts, width);
  return (
    <>
      <span className="header-caption" data-text={text} />
      {profile && text === shared && <NullShare profile={profile} />}
    </>
  );
}

/** For the pointer. The keyboard has the same button in the Column tab. */
function ScanButton({ scan }: { scan(): void }): ReactElement {
  function onClick(): void {
    focusGrid();
    scan();
  }
  const title = 'Read all rows of the columns on screen, and chart them';
  return <button type="button" tabIndex={-1} aria-hidden title={title} data-text={SCAN} onClick={onClick} />;
}

function FooterFigures({ footer, width }: { footer?: ColumnProfile; width: number }): ReactElement {
  const { min, max } = footer?.values ?? {};
  const figures = [
    min && `min ${min.value.text}`,
    max && `max ${max.value.text}`,
    footer?.nulls && quantityText(footer.nulls.value, 'null'),
  ].filter(Boolean);
  const label = figures.length > 0 ? `From the file’s statistics: ${figures.join(', ')}` : 'The file has no statistics';
  return (
    <div className="header-line header-footer" role="img" aria-label={label} title={label}>
      {footer && <Caption texts={[...rangeTexts(footer.values), '–']} width={width} profile={footer} />}
    </div>
  );
}

function Summary({ column, field, width }: HeaderChartProps): ReactNode {
  const tab = useTab();
  const { footer, whole, matching, error, filter, awaitsScan, scan } = useProfile(column.source);
  const room = width - PADDING;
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
        <FooterFigures footer={footer} width={room} />
        <div className="header-line">
          <ScanButton scan={scan} />
        </div>
      </>
    );
  }

  const profiled = { path: filterPathText(tab.fields, column.source), whole, matching };
  const plot = headerPlot(profiled, room);
  if (plot.marks.length === 0) return null;
  const magnification = magnificationOf(plot);
  const scale = [plot.isLog && 'log', magnification > 1 && `×${countText(magnification)}`].filter(Boolean).join(' ');
  const isPartial = (matching ?? whole).rows.basis === 'partial';
  return (
    <>
      <Chart label={`Chart of ${field.name}`} plot={plot} filter={filter} width={room} onEscape={focusGrid} />
      <div className="header-line" aria-hidden>
        <Caption
          texts={isPartial ? ['counting…'] : plot.captions}
          width={roomBeside(room, [scale, awaitsScan ? SCAN : undefined])}
          profile={isPartial ? undefined : plot.profiled.whole}
        />
        {scale && <span className="header-scale" data-text={scale} />}
        {awaitsScan && <ScanButton scan={scan} />}
      </div>
    </>
  );
}

/** A column's chart or, until the user asks for a scan, the figures of the footer. */
export function HeaderSummary(props: HeaderChartProps): ReactNode {
  // A click here must not reach the heading, which sorts.
  return (
    <div className="header-summary" role="none" onClick={(event) => event.stopPropagation()}>
      <Summary {...props} />
    </div>
  );
}
