import { type Completion, completer } from '../../src/query/language/complete.ts';
import type { OpenFile } from '../file/store.ts';
import { knownVariantPaths } from '../paths/known.ts';
import { type Surveys, surveysOf } from '../paths/store.ts';

type Complete = ReturnType<typeof completer>;

/** Listing thousands of paths is too slow to do for each key, so it is done again only when more are known. */
const completers = new WeakMap<OpenFile, { surveys: Surveys; complete: Complete }>();

function completerOf(file: OpenFile): Complete {
  const surveys = surveysOf(file);
  const known = completers.get(file);
  if (known?.surveys === surveys) return known.complete;
  const complete = completer(file.fields, knownVariantPaths(file));
  completers.set(file, { surveys, complete });
  return complete;
}

/** Undefined if there is nothing worth showing. */
export function completionAt(file: OpenFile, filter: string, cursor: number, isAsked: boolean): Completion | undefined {
  const completion = completerOf(file)(filter, cursor);
  const typed = filter.slice(completion.start, completion.end);
  const isNews = completion.suggestions.some(({ text }) => text !== typed);
  return isNews && (isAsked || typed !== '') ? completion : undefined;
}
