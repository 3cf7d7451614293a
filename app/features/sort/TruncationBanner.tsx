import type { ReactNode } from 'react';
import { quantityText } from '../../../src/values/number-text.ts';
import { useQueryStatus, useRows } from '../../tab/context.ts';
import { Banner } from '../../ui/Banner.tsx';

export function TruncationBanner(): ReactNode {
  const isTruncated = useQueryStatus(({ sort }) => sort === 'truncated');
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
