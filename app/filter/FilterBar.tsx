import type { ReactNode } from 'react';
import type { OpenFile } from '../file/store.ts';

export function FilterBar(_: { file: OpenFile }): ReactNode {
  return null;
}
