import type { ReactElement } from 'react';
import { countText } from '../shell/count-text.ts';
import { useRows } from '../view/rows.ts';
import { useView } from '../view/store.ts';
import type { Geometry } from './geometry.ts';
import { Scrollbar } from './Scrollbar.tsx';
import { fractionOf, positionAt } from './scroll.ts';
import { followThumb } from './thumb-pace.ts';

export function Scrollbars({ geometry: { layout, metrics, top, left } }: { geometry: Geometry }): ReactElement {
  const originalRow = useRows((rows) => rows.originalRow);
  const travel = layout.totalWidth - layout.viewWidth;
  return (
    <>
      <Scrollbar
        axis="y"
        length={metrics.height}
        share={metrics.height / (metrics.count * metrics.rowHeight)}
        fraction={fractionOf(top, metrics)}
        onScroll={followThumb}
        labelAt={(fraction) => countText(originalRow(positionAt(fraction, metrics).row))}
      />
      <Scrollbar
        axis="x"
        length={layout.viewWidth}
        share={layout.viewWidth / layout.totalWidth}
        fraction={left / travel}
        onScroll={(fraction) => useView.setState({ left: Math.round(fraction * travel) })}
      />
    </>
  );
}
