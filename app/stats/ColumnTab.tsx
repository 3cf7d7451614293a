import type { ReactNode } from 'react';
import type { ColumnPath } from '../../src/table/path.ts';

export function ColumnTab(_: { source: ColumnPath }): ReactNode {
  return null;
}
