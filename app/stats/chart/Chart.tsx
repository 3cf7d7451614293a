import './chart.css';
import { type CSSProperties, type ReactElement, useRef } from 'react';
import { VisibleText } from '../../grid/VisibleText.tsx';
import { countText, quantityText } from '../../shell/count-text.ts';
import { BASIS_TEXT, shareText } from '../figure-text.ts';
import { canFilter, filterBy, joinMarks, type Mark, type Profiled } from './marks.ts';
import { magnificationOf, type Plot, peakOf } from './plot.ts';
import { Tip } from './Tip.tsx';
import { type Span, useBrush } from './use-brush.ts';

interface Props {
  label: string;
  profiled: Profiled;
  plot: Plot;
  /** Whether a filter is on, even if its rows have not been counted yet. */
  isFiltered: boolean;
  /** Set for a chart that is no tab stop: it is entered by a key, and left by Escape. */
  onEscape?(): void;
}

function countsText({ count, matching, basis }: Mark, { whole }: Profiled): string {
  const all = quantityText(count, whole.unit === 'rows' ? 'row' : 'item');
  const figures =
    matching === undefined
      ? `${all} · ${shareText(count, whole.rows.value)}`
      : `${countText(matching)} of ${all} match`;
  return `${figures} · ${BASIS_TEXT[basis]}`;
}

export function Chart({ label, profiled, plot, isFiltered, onEscape }: Props): ReactElement {
  const { shape, marks } = plot;
  const element = useRef<HTMLDivElement>(null);
  const markOver = ([first, last]: Span): Mark => joinMarks(profiled, marks.slice(first, last + 1));
  const { span, focus, handlers } = useBrush(marks.length, (chosen) => filterBy(markOver(chosen)), onEscape);
  const active = markOver(span ?? [0, 0]);
  const [peak, magnification] = [peakOf(marks), magnificationOf(plot)];

  function sizesOf({ count, matching = isFiltered ? 0 : count }: Mark): CSSProperties {
    const full = shape === 'bars' ? peak : count;
    return {
      '--whole': Math.min(1, count / full),
      '--part': Math.min(1, (matching * magnification) / full),
      flexGrow: shape === 'strip' ? (100 * count) / profiled.whole.rows.value : undefined,
    } as CSSProperties;
  }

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
        data-partial={active.basis === 'partial' || undefined}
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
            data-label={shape === 'strip' ? mark.label : undefined}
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
          {isFiltered && !profiled.matching && <small>The matching rows are not counted yet.</small>}
          {magnification > 1 && <small>Matching bars are drawn {countText(magnification)} times as tall.</small>}
        </Tip>
      )}
    </>
  );
}
