import '../shell/menu.css';
import {
  ArrowLeft,
  ArrowRight,
  ChevronsLeftRight,
  ChevronsRightLeft,
  EyeOff,
  type LucideIcon,
  MoveHorizontal,
  Pin,
  PinOff,
} from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { Menu, MenuItem, Popover, Separator } from 'react-aria-components';
import { fitColumn, resizeColumn } from '../grid/fit.ts';
import { useGeometry } from '../grid/geometry.ts';
import { changeColumns, moveColumn, neighbourOf } from '../view/column-actions.ts';
import { useView } from '../view/store.ts';
import { closeColumnMenu, headingId } from './menu-store.ts';

const RESIZE_STEP = 60;

function item(label: string, Icon: LucideIcon, onAction: () => void, isDisabled = false): ReactElement {
  return (
    <MenuItem className="menu-item" textValue={label} isDisabled={isDisabled} onAction={onAction}>
      <Icon size={15} /> {label}
    </MenuItem>
  );
}

export function ColumnMenu({ id }: { id: string }): ReactElement | undefined {
  const columns = useView((view) => view.columns);
  const placed = useGeometry().layout.byId.get(id);
  const trigger = useMemo(() => ({ current: document.getElementById(headingId(id)) }), [id]);
  if (!placed) return undefined;

  const { column, width } = placed;
  return (
    <Popover
      className="popover"
      isOpen
      triggerRef={trigger}
      placement="bottom start"
      offset={2}
      onOpenChange={closeColumnMenu}
    >
      <Menu className="menu" aria-label="Column options" autoFocus="first" onClose={closeColumnMenu}>
        {column.pinned
          ? item('Unpin', PinOff, () => changeColumns([id], { pinned: false }))
          : item('Pin', Pin, () => changeColumns([id], { pinned: true }))}
        {item('Hide', EyeOff, () => changeColumns([id], { hidden: true }))}
        <Separator className="menu-separator" />
        {item('Fit to values', MoveHorizontal, () => fitColumn(column))}
        {item('Wider', ChevronsLeftRight, () => resizeColumn(id, width + RESIZE_STEP))}
        {item('Narrower', ChevronsRightLeft, () => resizeColumn(id, width - RESIZE_STEP))}
        <Separator className="menu-separator" />
        {item('Move left', ArrowLeft, () => moveColumn(id, -1), !neighbourOf(columns, id, -1))}
        {item('Move right', ArrowRight, () => moveColumn(id, 1), !neighbourOf(columns, id, 1))}
      </Menu>
    </Popover>
  );
}
