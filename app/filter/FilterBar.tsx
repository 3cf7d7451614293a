import type { ReactNode } from 'react';
import type { OpenFile } from '../file/store.ts';
import { useQuery } from '../query/use-query.ts';
import { useView } from '../view/store.ts';

export function FilterBar({ file }: { file: OpenFile }): ReactNode {
  useQuery(file);
  return (
    <input
      className="input"
      aria-label="Filter"
      onKeyDown={({ key, currentTarget }) =>
        key === 'Enter' && useView.setState({ filter: currentTarget.value.trim() })
      }
    />
  );
}
