import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export function Action({
  label,
  icon: Icon,
  onPress,
}: {
  label: string;
  icon: LucideIcon;
  onPress(): void;
}): ReactNode {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} onClick={onPress}>
      <Icon size={15} aria-hidden />
    </button>
  );
}
