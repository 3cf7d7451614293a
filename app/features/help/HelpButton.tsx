import { Keyboard } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { IconButton } from '../../ui/IconButton.tsx';
import { lazyPart } from '../../ui/lazy-part.tsx';
import { isInField, useWindowKeys } from '../../ui/use-shortcut.ts';

const ShortcutDialog = lazyPart(() => import('./ShortcutDialog.tsx'), 'ShortcutDialog');

const LABEL = 'Keyboard shortcuts';

/** Opens the list of shortcuts, as `?` does wherever it would not be typed. */
export function HelpButton(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  // Trees and menus keep typed keys to themselves, so this listens before they do.
  useWindowKeys((event) => event.key === '?' && !isInField(event) && setOpen(true), true);
  return (
    <>
      <IconButton label={LABEL} title={`${LABEL} (?)`} icon={Keyboard} size={16} onClick={() => setOpen(true)} />
      {isOpen && <ShortcutDialog onClose={() => setOpen(false)} />}
    </>
  );
}
