import type { ReactNode } from 'react';
import { Banner } from '../notices/Banner.tsx';
import { useQueryStatus } from '../query/status.ts';
import { quantityText } from '../shell/count-text.ts';
import { useRows } from '../view/rows.ts';

export function TruncationBanner(): ReactNode {
  const isTruncated = useQueryStatus(({ sort }) => sort?.phase === 'truncated');
  const count = useRows((rows) => rows.count);
  if (!isTruncated) return undefined;
  const shown = `Only the first ${quantityText(count, 'row')} of this order are shown`;
  return (
    <Banner
      tone="warning"
      message={`${shown}: sorting all would take too much memory. Filter to fewer rows to see the rest.`}
    />
  );
}
