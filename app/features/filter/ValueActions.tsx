import { Equal, EqualNot } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { type ColumnPath, hasAnyStep } from '../../../src/table/path.ts';
import type { Value } from '../../../src/values/value.ts';
import { useTab } from '../../tab/context.ts';
import { focusGrid } from '../../ui/focus.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { filterByValue, type ValueAction } from './by-value.ts';

export const VALUE_ACTIONS = [
  { action: 'keep', label: 'Keep this value', Icon: Equal },
  { action: 'exclude', label: 'Exclude this value', Icon: EqualNot },
] as const;

interface Props {
  path: ColumnPath;
  value: Value;
}

/** Buttons that keep only the rows with `value` at `path`, or only the others. */
export function ValueActions({ path, value }: Props): ReactNode {
  const tab = useTab();
  if (hasAnyStep(path) || value.fault) return undefined;
  function act(event: MouseEvent, action: ValueAction): void {
    event.stopPropagation();
    // These buttons go with the rows that they were for.
    focusGrid();
    filterByValue(tab, path, value, action);
  }
  return (
    <span className="value-actions">
      {VALUE_ACTIONS.map(({ action, label, Icon }) => (
        <IconButton key={action} label={label} icon={Icon} onClick={(event) => act(event, action)} />
      ))}
    </span>
  );
}
