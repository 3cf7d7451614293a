// How an export writes JSON's records: as plain columns, whole as Variants, or as the paths that are shown.

import { useMemo, useState } from 'react';
import type { ExportFormat } from '../../../src/export/index.ts';
import type { Opening } from '../../../src/parallel/serve.ts';
import { listField, pathField } from '../../../src/paths/field.ts';
import { hasAnyStep } from '../../../src/table/path.ts';
import type { ReadColumn, TextType } from '../../../src/table/reading.ts';
import { typeLabel } from '../../../src/values/type-label.ts';
import { useTab } from '../../tab/context.ts';
import { showsRecords, surveyRecords, withReopened } from '../../tab/survey.ts';
import type { Tab } from '../../tab/tab.ts';
import type { ViewState } from '../../tab/view/state.ts';
import { type Answer, useAnswer } from '../../ui/use-answer.ts';
import type { ExportedView } from '../../worker/export-protocol.ts';
import { exportedView, showsRecordsAsOpened, withWholeRecords } from './exported-view.ts';
import { besideTyped, type PlainColumn, plainColumns } from './plain-columns.ts';

export interface TypedColumn extends PlainColumn {
  readonly label: string;
  /** Those that can be chosen. */
  readonly types?: readonly TextType[];
}

interface Typed {
  readonly opening: Partial<Opening>;
  readonly columns: readonly TypedColumn[];
  readonly notices: readonly string[];
}

export interface RecordsForm {
  /** Whether there is a choice between plain columns and Variants. */
  readonly mayBePlain: boolean;
  readonly isPlain: boolean;
  setPlain(isPlain: boolean): void;
  readonly typed: Answer<Typed | undefined>;
  /** What the user has changed, by a column's own name. */
  readonly names: ReadonlyMap<string, string>;
  readonly types: ReadonlyMap<string, TextType>;
  rename(name: string, to: string): void;
  retype(key: string, type: TextType | undefined): void;
  /** Unset where no path into the records is shown. */
  readonly isWhole?: boolean;
  setWhole(isWhole: boolean): void;
  /** As the tab's table has it. */
  readonly shown: ExportedView;
  /** Unset until the types are known. */
  readonly choice?: { readonly view: ExportedView; readonly opening?: Partial<Opening> };
}

async function readTyped(tab: Tab, state: ViewState, types: RecordsForm['types'], signal: AbortSignal): Promise<Typed> {
  const survey = await surveyRecords(tab);
  const opening = { ...survey.opening, jsonTypes: Object.fromEntries(types) };
  const { fields } = await withReopened(tab, opening, signal, (table) => table.open());
  const keys = new Map<string | undefined, ReadColumn>(survey.report.columns.map((column) => [column.name, column]));
  const columns = plainColumns(fields, state.columns).map((column) => {
    const [field, read] = [pathField(fields, column.path), keys.get(column.key)];
    const label = read?.isJson ? 'json' : typeLabel(hasAnyStep(column.path) ? listField(field) : field);
    return { ...column, label, types: read?.types };
  });
  const notices = survey.notices
    .filter(({ kind }) => kind === 'mixed' || kind === 'unwieldy')
    .map(({ message }) => message);
  return { opening, columns, notices };
}

export function useRecords(state: ViewState, format: ExportFormat): RecordsForm {
  const tab = useTab();
  const [wantsPlain, setPlain] = useState(true);
  const [wantsWhole, setWhole] = useState<boolean>();
  const [names, setNames] = useState<RecordsForm['names']>(new Map());
  const [types, setTypes] = useState<RecordsForm['types']>(new Map());
  // JSON Lines holds each record as it is.
  const mayBePlain = showsRecords(tab) && format !== 'jsonl';
  const isPlain = mayBePlain && wantsPlain;
  const typed = useAnswer(
    async (signal) => (isPlain ? readTyped(tab, state, types, signal) : undefined),
    [tab, state, types, isPlain],
  );
  const asShown = useMemo(() => exportedView(tab.fields, state), [tab, state]);
  const whole = useMemo(() => withWholeRecords(tab.fields, asShown.columns), [tab, asShown]);
  const isWhole = whole && (wantsWhole ?? (format !== 'csv' && showsRecordsAsOpened(tab.fields, state)));
  const shown = whole && isWhole ? { ...asShown, columns: whole } : asShown;
  const plain = typed.value && {
    opening: typed.value.opening,
    view: {
      ...asShown,
      duplicates: asShown.duplicates?.map(besideTyped),
      sort: asShown.sort.map((key) => ({ ...key, path: besideTyped(key.path) })),
      columns: typed.value.columns.map(({ path }) => path),
      names: typed.value.columns.map(({ name }) => names.get(name) || name),
    },
  };
  return {
    mayBePlain,
    isPlain,
    setPlain,
    typed,
    names,
    types,
    rename: (name, to) => setNames(new Map(names).set(name, to)),
    retype(key, type) {
      const others = [...types].filter(([other]) => other !== key);
      setTypes(new Map(type ? [...others, [key, type]] : others));
    },
    isWhole,
    setWhole,
    shown,
    choice: isPlain ? plain : { view: shown },
  };
}
