import { bothFilters } from '../../src/query/language/value-filter.ts';
import { useView } from './store.ts';

/** Keeps, of the rows that match the filter, those that also match `predicate`. */
export function narrowFilter(predicate: string): void {
  const { filter } = useView.getState();
  if (filter !== predicate) useView.setState({ filter: bothFilters(filter, predicate) });
}
