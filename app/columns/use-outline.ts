import { useCallback, useEffect, useMemo, useState } from 'react';
import type { OpenFile } from '../file/store.ts';
import { surveyVariants } from '../paths/known.ts';
import { useSurveys } from '../paths/store.ts';
import { useView } from '../view/store.ts';
import { type PlacedLine, placeLines } from './line-places.ts';
import { findLines, outlineOf, searchableLines } from './outline.ts';

interface Outline {
  lines: readonly PlacedLine[];
  onOpen(key: string, isOpen: boolean): void;
}

/** The lines of the list or, with a query, the columns and paths that have it in their name. */
export function useOutline(file: OpenFile, query: string): Outline {
  const columns = useView((view) => view.columns);
  const surveys = useSurveys(file);
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  const isSearching = query.trim() !== '';

  const input = useMemo(() => ({ fields: file.fields, columns, surveys, chosen }), [file, columns, surveys, chosen]);
  const searchable = useMemo(() => (isSearching ? searchableLines(input) : undefined), [input, isSearching]);
  const lines = useMemo(
    () => placeLines(searchable ? findLines(searchable, query) : outlineOf(input)),
    [input, searchable, query],
  );
  useEffect(() => {
    if (isSearching) surveyVariants(file);
  }, [file, isSearching]);

  const onOpen = useCallback((key: string, isOpen: boolean) => setChosen((old) => new Map(old).set(key, isOpen)), []);
  return { lines, onOpen };
}
