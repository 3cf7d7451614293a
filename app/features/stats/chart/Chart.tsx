import { countText, quantityText } from '../../../../src/values/number-text.ts';
import './chart.css';
import { type CSSProperties, type ReactElement, useRef } from 'react';
import { useTab } from '../../../tab/context.ts';
import { shareText } from '../../../ui/share-text.ts';
import { VisibleText } from '../../../ui/VisibleText.tsx';
import type { FilterState } from '../scan/use-profile.ts';
import { canFilter, filterBy, joinMarks, type Mark, type Profiled } from './marks.ts';
import { magnificationOf, type Plot, peakOf } from './plot.ts';
import { partLabel } from './small-text.ts';
import { Tip } from './Tip.tsx';
import { type BarRange, useBrush } from './use-brush.ts';

interface Props {
  label: string;
  plot: Plot;
  filter: FilterState;
  /** Of a strip, in pixels. */
  width?: number;
  /** Set for a chart that is no tab stop: it is entered by a key, and left by Escape. */
  onEscape?(): void;
}

/** What a part of a strip loses to its margins, and to the gaps between the parts. */
const PART_MARGINS = 7;

function countsText({ count, matching, basis }: Mark, { whole, isOfMatches }: Profiled): string {
  const noun = whole.unit === 'rows' ? 'row' : 'item';
  const all = quantityText(count, isOfMatches ? `matching ${noun}` : noun);
  const figures =
    matching === undefined
      ? `${all} · ${shareText(count, whole.rows.value)}`
      : `${countText(matching)} of ${all} match`;
  return basis === 'partial' ? `${figures} · so far` : basis === 'estimated' ? `about ${figures}` : figures;
}

export function Chart({ label, plot, filter, width = 0, onEscape }: Props): ReactElement {
  const tab = useTab();
  const { shape, marks, profiled, isLog } = plot;
  const isFiltered = filter === 'on' && !profiled.isOfMatches;
  const isUncounted = isFiltered && !profiled.matching;
  const element = useRef<HTMLDivElement>(null);
  const markOver = ([first, last]: BarRange): Mark => joinMarks(profiled, marks.slice(first, last + 1));
  const { span, focus, handlers } = useBrush(marks.length, (chosen) => filterBy(tab, markOver(chosen)), onEscape);
  const active = markOver(span ?? [0, 0]);
  const [peak, magnification] = [peakOf(marks), magnificationOf(plot)];

  const shareOf = ({ count }: Mark): number => count / profiled.whole.rows.value;
  function sizesOf(mark: Mark): CSSProperties {
    if (shape === 'strip') return { flexGrow: 100 * shareOf(mark) };
    const { count, matching = isFiltered ? 0 : count } = mark;
    return {
      '--whole': Math.min(1, count / peak),
      '--part': Math.min(1, (matching * magnification) / peak),
    } as CSSProperties;
  }
  const labelOf = (mark: Mark): string | undefined =>
    shape === 'strip' ? partLabel(mark.label, shareOf(mark) * (width - marks.length) - PART_MARGINS) : undefined;

  return (
    <>
      <div
        ref={element}
        role="slider"
        className={`chart ${shape}`}
        tabIndex={onEscape ? -1 : 0}
        title=""
        aria-label={label}
        aria-valuemin={1}
        aria-valuemax={marks.length}
        aria-valuenow={focus + 1}
        aria-valuetext={`${active.label}: ${countsText(active, profiled)}`}
        data-partial={active.basis === 'partial' || isUncounted || undefined}
        data-filtered={isFiltered || undefined}
        data-filters={canFilter(active) || undefined}
        {...handlers}
      >
        {marks.map((mark, index) => (
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: a bar is its place, and labels may repeat.
            key={index}
            className="chart-mark"
            style={sizesOf(mark)}
            data-kind={mark.kind}
            data-cut={(shape === 'bars' && mark.count > peak) || undefined}
            data-label={labelOf(mark)}
            data-active={(span && index >= span[0] && index <= span[1]) || undefined}
          />
        ))}
      </div>
      {span && (
        <Tip chart={element} index={focus}>
          <strong>
            <VisibleText text={active.label} />
          </strong>
          <span>{countsText(active, profiled)}</span>
          {isUncounted && <small>The matching rows are not counted yet.</small>}
          {filter === 'ignored' && <small>The filter did not finish, so this shows all rows.</small>}
          {isLog && <small>On a log scale: bars cover wider ranges to the right.</small>}
          {magnification > 1 && <small>Matching bars are drawn {countText(magnification)} times as tall.</small>}
        </Tip>
      )}
    </>
  );
}
