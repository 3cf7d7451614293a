import './controls.css';
import { Rows2, Rows3, Rows4 } from 'lucide-react';
import { type FormEvent, type ReactElement, useRef, useState } from 'react';
import { countText, quantityText } from '../shell/count-text.ts';
import { useShortcut } from '../shell/use-shortcut.ts';
import { useRows } from '../view/rows.ts';
import { useView } from '../view/store.ts';
import { useGeometry } from './geometry.ts';
import { focusGrid, goToRow, setRowHeight } from './navigation.ts';
import { selectedArea } from './selected-area.ts';

const HEIGHTS = [
  { height: 'short', label: 'Short rows', Icon: Rows4 },
  { height: 'medium', label: 'Medium rows', Icon: Rows3 },
  { height: 'tall', label: 'Tall rows', Icon: Rows2 },
] as const;

function RowHeights(): ReactElement {
  const current = useView((view) => view.rowHeight);
  return (
    <fieldset className="segments" aria-label="Row height">
      {HEIGHTS.map(({ height, label, Icon }) => (
        <button
          key={height}
          type="button"
          className="icon-button"
          title={label}
          aria-label={label}
          aria-pressed={height === current}
          onClick={() => setRowHeight(height)}
        >
          <Icon size={16} />
        </button>
      ))}
    </fieldset>
  );
}

function GoToRow(): ReactElement {
  const count = useRows((rows) => rows.count);
  const input = useRef<HTMLInputElement>(null);
  const [isInvalid, setInvalid] = useState(false);
  useShortcut('g', () => input.current?.focus());

  function go(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const digits = input.current?.value.replace(/[\s,_]/g, '') ?? '';
    const isRow = /^\d+$/.test(digits) && Number(digits) < count;
    setInvalid(!isRow);
    if (!isRow) return;
    event.currentTarget.reset();
    goToRow(Number(digits));
    focusGrid();
  }

  return (
    <form className="go-to-row" onSubmit={go}>
      <input
        ref={input}
        className="input"
        inputMode="numeric"
        enterKeyHint="go"
        autoComplete="off"
        placeholder="Go to row"
        aria-label="Go to row"
        aria-invalid={isInvalid}
        disabled={count === 0}
        onChange={() => setInvalid(false)}
        onBlur={() => setInvalid(false)}
        onKeyDown={(event) => event.key === 'Escape' && focusGrid()}
      />
      {isInvalid && <p role="alert">Enter a row from 0 to {countText(count - 1)}.</p>}
    </form>
  );
}

export function SelectionSize(): ReactElement {
  const selection = useView((view) => view.selection);
  const area = selectedArea(selection, useGeometry().layout);
  const [rows, columns] = area ? [area.bottom - area.top + 1, area.right - area.left + 1] : [0, 0];
  return (
    <output className="selection-size">
      {rows * columns > 1 && `${quantityText(rows, 'row')} × ${quantityText(columns, 'column')} selected`}
    </output>
  );
}

/** The grid's part of the toolbar. */
export function GridControls(): ReactElement {
  return (
    <>
      <GoToRow />
      <RowHeights />
    </>
  );
}
