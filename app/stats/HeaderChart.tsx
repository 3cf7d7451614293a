import type { Field } from 'apache-arrow';
import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import { useFile } from '../file/store.ts';
import { reportFailure } from '../jobs/jobs.ts';
import type { ViewColumn } from '../view/state.ts';
import { gridAtRest } from './grid-at-rest.ts';

export interface HeaderChartProps {
  column: ViewColumn;
  field: Field;
  width: number;
}

const Summary = lazy<ComponentType<HeaderChartProps>>(async () => {
  await gridAtRest();
  try {
    return { default: (await import('./HeaderSummary.tsx')).HeaderSummary };
  } catch (error) {
    // One notice, where `Lazily` would put one in every heading.
    reportFailure(error);
    return { default: () => null };
  }
});

/** Not even the code of the charts is asked for until a file's first rows are on screen. */
export function HeaderChart(props: HeaderChartProps): ReactNode {
  const hasFile = useFile(({ file }) => !!file);
  return <Suspense>{hasFile && <Summary {...props} />}</Suspense>;
}
