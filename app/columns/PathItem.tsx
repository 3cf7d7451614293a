import { Check, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { typeLabel } from '../../src/values/type-label.ts';
import { addColumn, useIsColumn } from '../paths/add-column.ts';
import type { CensusBranch } from '../paths/branches.ts';
import { percentText, typeMix } from '../paths/shares.ts';
import { countText, quantityText } from '../shell/count-text.ts';
import { changeColumns } from '../view/column-actions.ts';
import { idOf } from '../view/state.ts';
import type { PathLine } from './outline.ts';
import { Shares, ShreddedMark, TypeShare } from './Shares.tsx';

function Frequency({ count: { count }, whole, holders }: Omit<CensusBranch, 'name' | 'path'>): ReactElement {
  if (holders === undefined) {
    return (
      <span className="path-frequency" title={`In ${countText(count)} of ${quantityText(whole.count, whole.noun)}`}>
        {percentText(count, whole.count)}
      </span>
    );
  }
  const each = count / holders;
  return (
    <span className="path-frequency" title={`${quantityText(count, whole.noun)} in ${countText(holders)}`}>
      ×{each < 10 ? each.toFixed(1) : each.toLocaleString('en-US', { notation: 'compact' })}
    </span>
  );
}

/** A click makes the path a column, and another takes that column away. */
function PathName({ name, text, path: source }: Pick<PathLine, 'name' | 'text' | 'path'>): ReactElement {
  const isColumn = useIsColumn(source);
  const label = <span className="column-name">{name || '""'}</span>;
  if (!source) {
    return (
      <span className="column-link" title={`${text}\n* stands for keys that are too many to list`}>
        {label}
      </span>
    );
  }
  const Icon = isColumn ? Check : Plus;
  return (
    <button
      type="button"
      className="column-link"
      title={`${text}\n${isColumn ? 'Remove its column' : 'Make it a column'}`}
      aria-label={`${text} as a column`}
      aria-pressed={isColumn}
      onClick={() => (isColumn ? changeColumns([idOf(source)], { hidden: true }) : addColumn(source))}
    >
      {label}
      <Icon size={12} />
    </button>
  );
}

export function PathItem({ line }: { line: PathLine }): ReactElement {
  const { name, text, path, field, count, whole, holders } = line;
  const types = count ? typeMix(count) : [];
  return (
    <>
      <div className="column-head">
        <PathName name={name} text={text} path={path} />
        {field && (
          <span className="column-type" title={typeLabel(field)}>
            {typeLabel(field)}
          </span>
        )}
        {count && whole && (
          <>
            {types.length === 1 && <TypeShare path={path} text={text} count={count} type={types[0]} />}
            <ShreddedMark count={count} />
            <Frequency count={count} whole={whole} holders={holders} />
          </>
        )}
      </div>
      {count && <Shares path={path} text={text} count={count} />}
    </>
  );
}
