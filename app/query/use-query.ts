import { useLayoutEffect, useMemo } from 'react';
import type { OpenFile } from '../file/store.ts';
import { queryKeyOf, type ViewState } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { followSelectedRow, startAtTop } from './place.ts';
import { QueryRunner } from './runner.ts';

function follow(file: OpenFile, runner: QueryRunner): () => void {
  // Not the store's own former state, which is stale when a listener before this one has changed the view again.
  let seen = useView.getState();
  function onChange(view: ViewState): void {
    const before = seen;
    seen = view;
    const hasOtherRows = view.filter !== before.filter || view.search !== before.search;
    const hasOtherOrder = view.sort !== before.sort && queryKeyOf(view) !== queryKeyOf(before);
    if (file.connection.signal.aborted || !(hasOtherRows || hasOtherOrder)) return;
    // A view that is restored brings its own place.
    if (view.top === before.top) (hasOtherRows ? followSelectedRow : startAtTop)(view);
    if (hasOtherRows) runner.find(view);
    else runner.reorder(view);
  }
  if (queryKeyOf(seen) !== '') runner.find(seen);
  const unsubscribe = useView.subscribe(onChange);
  return () => {
    unsubscribe();
    runner.stop();
  };
}

/** Keeps the grid's rows in step with the view's query, whoever sets it. Returns the function that runs it again. */
export function useQuery(file: OpenFile): () => void {
  const runner = useMemo(() => new QueryRunner(file), [file]);
  useLayoutEffect(() => follow(file, runner), [file, runner]);
  return () => {
    const view = useView.getState();
    followSelectedRow(view);
    runner.find(view);
  };
}
