import { Eye, EyeOff, Pin } from 'lucide-react';
import type { ReactElement } from 'react';
import { typeLabel } from '../../src/values/type-label.ts';
import { changeColumns } from '../view/column-actions.ts';
import { jumpTo } from './jump.ts';
import type { ColumnLine } from './outline.ts';

export function ColumnItem({ column, field }: Pick<ColumnLine, 'column' | 'field'>): ReactElement {
  const { id, source, hidden, pinned } = column;
  const type = typeLabel(field);
  const Visibility = hidden ? EyeOff : Eye;
  return (
    <div className={`column-head${hidden ? ' hidden' : ''}`}>
      <button type="button" className="column-link" title={`${field.name}\n${type}`} onClick={() => jumpTo(source)}>
        <span className="column-name">{field.name}</span> <span className="column-type">{type}</span>
      </button>
      <button
        type="button"
        className={`icon-button${pinned ? ' set' : ''}`}
        title={pinned ? 'Unpin' : 'Pin'}
        aria-label={`${pinned ? 'Unpin' : 'Pin'} ${field.name}`}
        onClick={() => changeColumns([id], { pinned: !pinned })}
      >
        <Pin size={14} />
      </button>
      <button
        type="button"
        className={`icon-button${hidden ? ' set' : ''}`}
        title={hidden ? 'Show' : 'Hide'}
        aria-label={`${hidden ? 'Show' : 'Hide'} ${field.name}`}
        onClick={() => changeColumns([id], { hidden: !hidden })}
      >
        <Visibility size={14} />
      </button>
    </div>
  );
}
