import type { CSSProperties, ReactElement, ReactNode } from 'react';
import type { Measure } from '../../../src/stats/profile.ts';
import { countText } from '../../shell/count-text.ts';
import { Chart } from '../chart/Chart.tsx';
import { distributionOf, histogramMarks, nullMarks, type Profiled, topMarks, typeMarks } from '../chart/marks.ts';
import { isBoolean, magnificationOf, type Plot } from '../chart/plot.ts';
import { BasisTag, FigureList } from './FigureList.tsx';
import { countLines, distributionLines } from './figures.ts';
import { RankedList } from './RankedList.tsx';

interface Props {
  profiled: Profiled;
  isFiltered: boolean;
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function Histogram({ profiled, isFiltered, measure, title }: Props & { measure: Measure; title: string }): ReactNode {
  const histogram = distributionOf(profiled.whole, measure)?.histogram;
  if (!histogram || (measure === 'value' && isBoolean(profiled.whole))) return null;
  const { bins } = histogram.value;
  const [from, to] = [bins[0].from.text, bins[bins.length - 1].to.text];
  if (from === to) return null;
  const nulls = measure === 'value' ? nullMarks(profiled) : [];
  const plot: Plot = { shape: 'bars', marks: [...histogramMarks(profiled, measure), ...nulls] };
  const magnification = magnificationOf(plot);
  return (
    <figure>
      <BasisTag basis={(profiled.matching ?? profiled.whole).rows.basis} />
      <Chart label={`${title} of ${profiled.path}`} profiled={profiled} plot={plot} isFiltered={isFiltered} />
      <figcaption style={{ '--bars-apart': plot.marks.length - bins.length } as CSSProperties}>
        <span>{from}</span> <span>{to}</span>
        {magnification > 1 && <small>Matching bars are drawn {countText(magnification)} times as tall.</small>}
      </figcaption>
    </figure>
  );
}

function Spread(props: Props & { measure: Measure; title: string }): ReactNode {
  const { profiled, measure, title } = props;
  const whole = distributionLines(distributionOf(profiled.whole, measure));
  if (whole.length === 0) return null;
  return (
    <Section title={title}>
      <Histogram {...props} />
      <FigureList
        whole={whole}
        matching={profiled.matching && distributionLines(distributionOf(profiled.matching, measure))}
      />
    </Section>
  );
}

/** All that is known of a path. */
export function Profile(props: Props): ReactElement {
  const { profiled } = props;
  const { whole, matching } = profiled;
  const [types, top] = [typeMarks(profiled), topMarks(profiled)];
  // Among values that each occur once, none is the most frequent.
  const hasTop = top.some(({ count }) => count > 1) || top.length === whole.distinct?.value;
  return (
    <>
      <FigureList whole={countLines(whole)} matching={matching && countLines(matching)} />
      {types.length > 0 && (
        <Section title="Types">
          <RankedList marks={types} total={whole.rows.value} />
        </Section>
      )}
      <Spread {...props} measure="value" title={types.length > 1 ? 'Most common kind of scalar' : 'Values'} />
      {hasTop && top.length > 0 && (
        <Section title={matching ? 'Most frequent in all rows' : 'Most frequent'}>
          <RankedList marks={top} total={whole.rows.value} />
        </Section>
      )}
      <Spread {...props} measure="norm" title="Norms" />
      {!whole.vectors?.dimension && <Spread {...props} measure="len" title="Lengths" />}
    </>
  );
}
