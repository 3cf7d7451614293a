import type { Field } from 'apache-arrow';
import { useState } from 'react';
import type { Expansion } from './tree/expansion.ts';
import type { ViewName } from './views/choose.ts';

/** How the user has chosen to see a column's values. It lasts from row to row, and across tabs. */
export interface Look {
  /** Whether the Row tab shows the value whole. */
  readonly open?: boolean;
  readonly view?: ViewName;
  readonly expansion?: Expansion;
}

export interface LookState {
  look: Look;
  onLook(change: Look): void;
}

export type Looks = (field: Field) => LookState;

export function useLooks(): Looks {
  const [looks, setLooks] = useState<ReadonlyMap<Field, Look>>(new Map());
  return (field) => ({
    look: looks.get(field) ?? {},
    onLook: (change) => setLooks((old) => new Map(old).set(field, { ...old.get(field), ...change })),
  });
}
