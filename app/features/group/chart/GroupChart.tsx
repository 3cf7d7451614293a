import './group-chart.css';
import { type ReactNode, useState } from 'react';
import { isNumeric } from '../../../../src/values/type-label.ts';
import { showRowsBehind } from '../../../tab/answer.ts';
import { useRows, useTab } from '../../../tab/context.ts';
import type { ViewRows } from '../../../tab/rows.ts';
import type { Tab } from '../../../tab/tab.ts';
import { useAnswer } from '../../../ui/use-answer.ts';
import { Drawing } from './Drawing.tsx';
import { areTimes, type Datum, MAX_COLOURED, type Plot, plotOf } from './plot.ts';

const MAX_MARKS = 10_000;

interface Props {
  /** Where a key has been turned into columns, how many columns each of its values has. */
  pivotWidth?: number;
  binWidth?: number;
}

/** `measures` are one column, or one for each series. Of two keys, a time goes along the axis. */
async function readData(tab: Tab, view: ViewRows, measures: number[], signal: AbortSignal): Promise<Datum[]> {
  const keyCount = tab.origin?.keyCount ?? 0;
  const length = Math.min(view.count, Math.floor(MAX_MARKS / measures.length));
  const rows = Float64Array.from({ length }, (_, row) => view.originalRow(row));
  const positions = [...Array(keyCount).keys(), ...measures];
  const cells = await tab.table.ask('previews.columns', { rows, positions }, { signal });
  const keys = cells.slice(0, keyCount);
  if (keyCount > 1 && !areTimes(keys[0]) && areTimes(keys[1])) keys.reverse();
  return measures.flatMap((column, i) =>
    cells[keyCount + i].map((value, row) => ({
      row,
      column,
      value,
      key: keys[0][row],
      series: keys[1]?.[row].text ?? tab.fields[column].name,
    })),
  );
}

function Legend({ series }: Pick<Plot, 'series'>): ReactNode {
  return (
    <ul className="group-legend">
      {series.slice(0, MAX_COLOURED).map((name, rank) => (
        <li key={name} data-series={rank} title={name}>
          {name}
        </li>
      ))}
      {series.length > MAX_COLOURED && <li data-series="other">{series.length - MAX_COLOURED} more</li>}
    </ul>
  );
}

/** Of the groups that the grid shows, in its order. There is none for over two keys, or with no number to draw. */
export function GroupChart({ pivotWidth, binWidth }: Props): ReactNode {
  const tab = useTab();
  const rows = useRows();
  const { fields } = tab;
  const keyCount = tab.origin?.keyCount ?? 0;
  const measures = [...fields.keys()]
    .slice(keyCount, pivotWidth && keyCount + pivotWidth)
    .filter((column) => isNumeric(fields[column]));
  const [chosen, choose] = useState(measures.at(-1));
  const canDraw = chosen !== undefined && keyCount > 0 && keyCount + (pivotWidth ? 1 : 0) <= 2;
  const { value: plot } = useAnswer(
    async (signal) => {
      if (!canDraw) return undefined;
      const columns = [...fields.keys()].filter((column) =>
        pivotWidth ? column >= chosen && (column - chosen) % pivotWidth === 0 : column === chosen,
      );
      const data = await readData(tab, rows, columns, signal);
      const drawn = plotOf(data, binWidth);
      return { ...drawn, isCut: drawn.isCut || data.length < rows.count * columns.length };
    },
    [tab, fields, rows, canDraw, chosen, pivotWidth, binWidth],
  ).latest;
  if (!canDraw) return undefined;

  const nameOf = (column: number): string => tab.origin?.measures[column - keyCount] ?? '';
  return (
    <figure className="group-chart">
      <figcaption>
        {measures.length > 1 ? (
          <select aria-label="Measure to draw" value={chosen} onChange={({ target }) => choose(Number(target.value))}>
            {measures.map((column) => (
              <option key={column} value={column}>
                {nameOf(column)}
              </option>
            ))}
          </select>
        ) : (
          <b>{nameOf(chosen)}</b>
        )}
        {plot && (keyCount > 1 || pivotWidth) && <Legend series={plot.series} />}
        {plot?.isCut && <small>Not all groups are drawn. Sort or filter them to choose.</small>}
      </figcaption>
      <Drawing
        plot={plot}
        label={`${nameOf(chosen)} by ${fields[0].name}`}
        onPick={({ row, column }) => showRowsBehind(tab, row, column)}
      />
    </figure>
  );
}
