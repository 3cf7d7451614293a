import { useEffect, useState } from 'react';
import type { CellStore } from './cell-store.ts';

/** Renders again when cells arrive: once a frame, however many columns answered in it. */
export function useCellVersion(cells: CellStore): number {
  const [version, setVersion] = useState(0);
  useEffect(() => {
    let frame = 0;
    const unsubscribe = cells.subscribe(() => {
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        setVersion((former) => former + 1);
      });
    });
    return () => {
      unsubscribe();
      cancelAnimationFrame(frame);
    };
  }, [cells]);
  return version;
}
