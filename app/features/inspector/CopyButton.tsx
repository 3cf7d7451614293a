import { Check, Copy, type LucideIcon, TriangleAlert } from 'lucide-react';
import { type ReactNode, type Ref, useEffect, useState } from 'react';
import { writeClipboard } from '../../ui/clipboard.ts';
import { IconButton } from '../../ui/IconButton.tsx';

interface CopyButtonProps {
  label: string;
  icon?: LucideIcon;
  /** Called only on a press, since the text may be very long. */
  text(): string;
  ref?: Ref<HTMLButtonElement>;
}

const OUTCOME_ICONS = { Copied: Check, 'Could not copy': TriangleAlert };

export function CopyButton({ label, icon = Copy, text, ref }: CopyButtonProps): ReactNode {
  const [outcome, setOutcome] = useState<keyof typeof OUTCOME_ICONS>();

  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), 1500);
    return () => clearTimeout(timer);
  }, [outcome]);

  const copy = (): Promise<void> =>
    writeClipboard(Promise.resolve().then(text)).then(
      () => setOutcome('Copied'),
      () => setOutcome('Could not copy'),
    );
  const shown = outcome ? OUTCOME_ICONS[outcome] : icon;
  return (
    <IconButton ref={ref} label={label} title={outcome ?? label} icon={shown} onClick={copy}>
      <span className="visually-hidden" aria-live="polite">
        {outcome}
      </span>
    </IconButton>
  );
}
