import { type ReactNode, useMemo } from 'react';
import { utf8 } from '../../../../src/io/utf8.ts';
import type { Geometry, Meaning } from '../../../../src/values/value.ts';
import { outlineOf, SIDE } from './outline.ts';
import { TextView } from './TextView.tsx';

const MARGIN = 8;
const VIEW_BOX = [-SIDE / 2 - MARGIN, -SIDE / 2 - MARGIN, SIDE + 2 * MARGIN, SIDE + 2 * MARGIN].join(' ');

/** Its shape, with north up and no map behind it, and all of its WKT. */
export function GeometryView({ meaning }: { meaning: Meaning }): ReactNode {
  const outline = useMemo(() => outlineOf(meaning.geometry as Geometry), [meaning]);
  const wkt = useMemo(() => utf8(meaning.text()), [meaning]);
  return (
    <>
      {outline && (
        <svg className="inspector-geometry" role="img" aria-label="Drawing of the geometry" viewBox={VIEW_BOX}>
          <path data-path="areas" d={outline.areas} />
          <path data-path="lines" d={outline.lines} />
          <path data-path="dots" d={outline.dots} />
        </svg>
      )}
      <TextView bytes={wkt} />
    </>
  );
}
