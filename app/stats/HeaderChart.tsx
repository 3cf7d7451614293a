import type { Field } from 'apache-arrow';
import type { ReactNode } from 'react';
import type { ViewColumn } from '../view/state.ts';

export function HeaderChart(_: { column: ViewColumn; field: Field; width: number }): ReactNode {
  return null;
}
