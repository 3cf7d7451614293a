import { type PointerEvent, type ReactElement, useMemo, useState } from 'react';
import type { LayoutSummary } from '../../src/table/layout.ts';
import { sizeText } from '../../src/values/bytes-text.ts';
import { clamp } from '../grid/scroll.ts';
import { countText } from '../shell/count-text.ts';
import { PickList } from './PickList.tsx';
import type { Place } from './place.ts';
import { indexUnder, SizeStrip } from './SizeStrip.tsx';
import { indexAt, sumOf } from './strip.ts';
import { capitalized, pluralOf } from './wording.ts';

const MOST_LINES = 12;

interface Props {
  summary: LayoutSummary;
  place: Place | undefined;
  onPick(place: Place): void;
}

/** A strip for each group, as long as its bytes, cut into its column chunks. */
export function ChunkMap({ summary, place, onPick }: Props): ReactElement {
  const { groups, groupNoun, columns, chunkBytes } = summary;
  const [pointed, setPointed] = useState<Required<Place>>();
  const strips = useMemo(
    () =>
      groups.map((_, group) => {
        const sizes = chunkBytes.subarray(group * columns.length, (group + 1) * columns.length);
        return { sizes, bytes: sumOf(sizes) };
      }),
    [groups, columns, chunkBytes],
  );
  const largest = strips.reduce((most, { bytes }) => Math.max(most, bytes), 1);
  const isNamed = groups.some(({ label }) => !/^\d+$/.test(label));
  const title = capitalized(pluralOf(groupNoun));

  function pick(group: number, click?: MouseEvent): void {
    const { sizes } = strips[group];
    const track = (click?.target as Element | undefined)?.closest('.track');
    const column = click && track ? indexUnder(track, click.clientX, sizes) : (place?.column ?? indexAt(sizes, 0));
    onPick({ group, column });
  }

  function moveSideways(step: number): void {
    onPick({ group: place?.group ?? 0, column: clamp((place?.column ?? -1) + step, 0, columns.length - 1) });
  }

  function drawLine(group: number): ReactElement {
    const { sizes, bytes } = strips[group];
    const point = ({ currentTarget, clientX }: PointerEvent): void =>
      setPointed({ group, column: indexUnder(currentTarget, clientX, sizes) });
    return (
      <>
        <span className="label path" title={groups[group].label}>
          <bdi>{groups[group].label}</bdi>
        </span>{' '}
        <span className="track" onPointerMove={point} onPointerLeave={() => setPointed(undefined)}>
          <SizeStrip sizes={sizes} share={bytes / largest} picked={place?.column} pointed={pointed?.column} />
        </span>
        <span className="figure minor rows">{countText(groups[group].rows)}</span>{' '}
        <span className="figure">{sizeText(bytes)}</span>
      </>
    );
  }

  return (
    <section>
      <header>
        <h2>{title}</h2>
        <span className="path minor">
          <bdi>
            {pointed && `${columns[pointed.column].path} · ${sizeText(strips[pointed.group].sizes[pointed.column])}`}
          </bdi>
        </span>
      </header>
      <div className={`layout-box chunk-map${isNamed ? ' named' : ''}`}>
        <div className="layout-heads" aria-hidden="true">
          <span className="label">{isNamed ? capitalized(groupNoun) : '#'}</span>
          <span className="track">Column chunks</span>
          <span className="figure minor rows">Rows</span>
          <span className="figure">Size</span>
        </div>
        {chunkBytes.length === 0 ? (
          <p className="layout-none">There are no column chunks.</p>
        ) : (
          <PickList
            label={title}
            count={groups.length}
            mostLines={MOST_LINES}
            picked={place?.group}
            onPick={pick}
            onSideways={moveSideways}
          >
            {drawLine}
          </PickList>
        )}
      </div>
    </section>
  );
}
