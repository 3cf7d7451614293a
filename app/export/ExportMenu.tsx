import type { ReactNode } from 'react';
import type { OpenFile } from '../file/store.ts';

export function ExportMenu(_: { file: OpenFile }): ReactNode {
  return null;
}
