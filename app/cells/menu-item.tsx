import '../shell/menu.css';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { MenuItem } from 'react-aria-components';

export function menuItem(label: string, Icon: LucideIcon, onAction: () => void, isDisabled = false): ReactElement {
  return (
    <MenuItem key={label} className="menu-item" textValue={label} isDisabled={isDisabled} onAction={onAction}>
      <Icon size={15} /> {label}
    </MenuItem>
  );
}
