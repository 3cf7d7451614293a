import { useEffect, useEffectEvent } from 'react';

/** Hears every key, wherever the keyboard is. With `capture`, it does so before the element that has the focus. */
export function useWindowKeys(listener: (event: KeyboardEvent) => void, capture = false): void {
  const onKeyDown = useEffectEvent(listener);
  useEffect(() => {
    addEventListener('keydown', onKeyDown, capture);
    return () => removeEventListener('keydown', onKeyDown, capture);
  }, [capture]);
}

/** A field or a dialog has its own use for a key. */
export const isInField = ({ target }: Event): boolean =>
  !!(target as Element).closest('input, textarea, [role=dialog]');

/** Runs `action` on Ctrl or ⌘ with a letter, whether or not Caps Lock is on. */
export function useShortcut(letter: string, action: () => void): void {
  useWindowKeys((event) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (!(ctrlKey || metaKey) || altKey || shiftKey || key.toLowerCase() !== letter) return;
    event.preventDefault();
    action();
  });
}
