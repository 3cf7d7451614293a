import type { ReactNode } from 'react';
import { quantityText } from '../../../src/values/number-text.ts';
import { useTab } from '../../tab/context.ts';
import { isRemote } from '../../tab/source.ts';
import { fullReport } from '../../tab/survey.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { Switch } from './Choices.tsx';

/** Where it is not known whether a text has bad lines, as in a remote one, the choice is there too. */
export function BadLineOptions({ skips, onChange }: { skips: boolean; onChange(skips: boolean): void }): ReactNode {
  const tab = useTab();
  const isPossible = !!tab.text && !tab.reading.skipBadLines;
  const isCheap = isPossible && !isRemote(tab.source);
  const { value } = useAnswer(async () => (isCheap ? fullReport(tab) : undefined), [tab, isCheap]);
  const count = value?.report.badLines?.count;
  if (!isPossible || (isCheap && !count)) return undefined;
  return (
    <Switch
      label={count ? `Skip ${quantityText(count, 'bad line')}` : 'Skip bad lines'}
      hint="Without this, the export stops at a line that cannot be read."
      isOn={skips}
      onChange={onChange}
    />
  );
}
