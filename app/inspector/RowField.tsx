import type { Field } from 'apache-arrow';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { typeLabel } from '../../src/values/type-label.ts';
import { isContainer, type Value } from '../../src/values/value.ts';
import { Twisty } from '../columns/Twisty.tsx';
import { CellError, ValueGuard } from './CellError.tsx';
import type { Place } from './place.ts';
import type { Cell } from './use-cells.ts';
import type { LookState } from './use-looks.ts';
import { Brief } from './views/Brief.tsx';
import { viewsOf } from './views/choose.ts';
import { ValueView } from './views/ValueView.tsx';

/** Text of up to this many bytes, on one line, is shown whole without being opened. */
const SHORT_TEXT = 80;

interface RowFieldProps extends LookState {
  field: Field;
  place: Place;
  /** Undefined until it has loaded. */
  cell: Cell | undefined;
  selected: boolean;
  onSelect(): void;
}

export function RowField({ field, place, cell, selected, onSelect, ...lookState }: RowFieldProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  // Scrolled to again once it has loaded, as its neighbours then take their real heights.
  const arrival = selected && (cell ? 'loaded' : 'loading');
  useLayoutEffect(() => {
    if (arrival) element.current?.scrollIntoView({ block: 'nearest' });
  }, [arrival]);

  return (
    <div ref={element} className="inspector-field" data-selected={selected || undefined}>
      <div className="inspector-field-heading">
        <button type="button" aria-current={selected} title={field.name} onClick={onSelect}>
          {field.name || '""'}
        </button>
        <span className="inspector-type" title={typeLabel(field)}>
          {typeLabel(field)}
        </span>
      </div>
      {!cell && <div className="inspector-skeleton" />}
      {cell && 'error' in cell && <CellError message={cell.error} />}
      {cell && 'value' in cell && (
        <ValueGuard value={cell.value}>
          <FieldValue name={field.name} place={place} value={cell.value} {...lookState} />
        </ValueGuard>
      )}
    </div>
  );
}

type FieldValueProps = LookState & { name: string; place: Place; value: Value };

function FieldValue({ name, place, value, look, onLook }: FieldValueProps): ReactNode {
  if (!hasMore(value)) return <Brief value={value} />;
  const open = look.open ?? ['Picture', 'Transcript'].includes(viewsOf(value)[0]);
  return (
    <>
      <Twisty
        className="inspector-disclosure"
        label={`Whole value of ${name}`}
        isOpen={open}
        onChange={(opens) => onLook({ open: opens })}
      />
      {open ? <ValueView value={value} place={place} look={look} onLook={onLook} /> : <Brief value={value} />}
    </>
  );
}

function hasMore(value: Value): boolean {
  if (isContainer(value)) return value.length > 0;
  if (value.fault) return true;
  if (value.kind === 'text')
    return value.bytes.length > SHORT_TEXT || value.bytes.includes(0x0a) || viewsOf(value).includes('Tree');
  return value.kind === 'bytes' && value.bytes.length > 0;
}
