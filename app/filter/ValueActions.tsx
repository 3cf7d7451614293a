import type { ReactNode } from 'react';
import type { ColumnPath } from '../../src/table/path.ts';
import type { Value } from '../../src/values/value.ts';

export function ValueActions(_: { path: ColumnPath; value: Value; isTabbable?: boolean }): ReactNode {
  return null;
}
