import { type ReactElement, useMemo } from 'react';
import { indexAt, type Span, spanAt, spansOf } from './strip.ts';

/** About four pixels of a long strip. */
const LEAST_SPAN = 0.014;

interface Props {
  sizes: Float64Array;
  /** Of the width that it could have. */
  share?: number;
  picked: number | undefined;
  pointed?: number;
}

/** Which size the pointer is level with, in the strip within `holder`. */
export function indexUnder(holder: Element, clientX: number, sizes: Float64Array): number {
  const { left, width } = (holder.querySelector('.strip') ?? holder).getBoundingClientRect();
  return indexAt(sizes, (clientX - left) / width);
}

function Mark({ span: { start, end }, kind }: { span: Span; kind: string }): ReactElement {
  return <i className={kind} style={{ left: `${start * 100}%`, width: `${(end - start) * 100}%` }} />;
}

/** Sizes drawn end to end. However many there are, it has a few elements. */
export function SizeStrip({ sizes, share = 1, picked, pointed }: Props): ReactElement {
  const cuts = useMemo(
    () =>
      spansOf(sizes, LEAST_SPAN / share)
        .slice(1)
        .map(({ start }) => `M${start} 0v1`)
        .join(''),
    [sizes, share],
  );
  return (
    <span className="strip" style={{ width: `${share * 100}%` }}>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path d={cuts} />
      </svg>
      {pointed !== undefined && sizes[pointed] > 0 && <Mark kind="pointed" span={spanAt(sizes, pointed)} />}
      {picked !== undefined && sizes[picked] > 0 && <Mark kind="picked" span={spanAt(sizes, picked)} />}
    </span>
  );
}
