import { create } from 'zustand';
import type { ColumnPath } from '../../src/table/path.ts';
import type { Census } from '../../src/variant/census.ts';
import type { OpenFile } from '../file/store.ts';
import { idOf } from '../view/state.ts';

export interface Findings {
  /** How many of the file's rows were looked at, from its first on. */
  readonly rows: number;
  readonly census: Census;
}

/** What is known of the paths in one Variant, which is a column or a field of a struct. */
export interface Survey extends Partial<Findings> {
  readonly variant: ColumnPath;
  /** Why the first rows could not be looked at. */
  readonly error?: string;
  /** Ends the pass over all rows, while that runs. */
  readonly cancel?: () => void;
}

/** By the id of the Variant's path. */
export type Surveys = Readonly<Record<string, Survey>>;

const NONE: Surveys = {};

/** By the key of the opening. */
const useSurveyStore = create<Readonly<Record<number, Surveys>>>(() => ({}));

export const surveysOf = (file: OpenFile): Surveys => useSurveyStore.getState()[file.key] ?? NONE;

export const useSurveys = (file: OpenFile): Surveys => useSurveyStore((files) => files[file.key] ?? NONE);

export function changeSurvey(file: OpenFile, variant: ColumnPath, change: Partial<Survey>): void {
  const { signal } = file.connection;
  if (signal.aborted) return;
  const surveys = surveysOf(file);
  if (surveys === NONE) signal.addEventListener('abort', () => useSurveyStore.setState({ [file.key]: NONE }));
  const id = idOf(variant);
  useSurveyStore.setState({ [file.key]: { ...surveys, [id]: { ...surveys[id], variant, ...change } } });
}
