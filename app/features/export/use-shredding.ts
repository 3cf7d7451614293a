import { useState } from 'react';
import { hasVariant } from '../../../src/arrow/variant-field.ts';
import { messageOf } from '../../../src/errors.ts';
import type { WriteOptions } from '../../../src/export/index.ts';
import { pathField } from '../../../src/paths/field.ts';
import type { ColumnPath } from '../../../src/table/path.ts';
import { useTab } from '../../tab/context.ts';
import { isRemote } from '../../tab/source.ts';
import type { Tab } from '../../tab/tab.ts';
import { useAnswer } from '../../ui/use-answer.ts';

export interface ShreddingForm {
  readonly hasVariants: boolean;
  readonly isOn: boolean;
  setOn(isOn: boolean): void;
  /** Each Variant's schema by its dotted path, once they are inferred. */
  readonly texts?: ReadonlyMap<string, string>;
  readonly edits: ReadonlyMap<string, string>;
  /** Without `text`, goes back to what was inferred. */
  edit(name: string, text?: string): void;
  readonly samplingError?: string;
  /** Of the first edit that is no schema. */
  readonly fault?: { readonly name: string; readonly message: string };
  readonly choice: WriteOptions['shredding'];
}

const SAMPLE_ROWS = 10_000;

/** Scattered matches could take most of a remote file, so there the file's first rows stand for them. */
const sampleOf = (tab: Tab): Float64Array<ArrayBuffer> | undefined =>
  isRemote(tab.source) ? undefined : tab.rows.getState().matches?.select(0, SAMPLE_ROWS);

export function useShredding(columns: readonly ColumnPath[], isParquet: boolean): ShreddingForm {
  const tab = useTab();
  const [isOn, setOn] = useState(true);
  const [edits, setEdits] = useState<ReadonlyMap<string, string>>(new Map());
  const hasVariants = columns.some((path) => hasVariant(pathField(tab.fields, path)));
  const isNeeded = isParquet && hasVariants && isOn;
  const inferred = useAnswer(
    async (signal) =>
      isNeeded ? tab.table.ask('export.shreddings', { columns, rows: sampleOf(tab) }, { signal }) : undefined,
    [tab, columns, isNeeded],
  );
  const checked = useAnswer(
    async (signal) => {
      const faults: { name: string; message: string }[] = [];
      for (const [name, text] of edits) {
        const checking = tab.table.ask('export.checkShredding', text, { signal });
        await checking.catch((error) => faults.push({ name, message: messageOf(error) }));
      }
      return faults;
    },
    [tab, edits],
  );
  const known = inferred.value;
  const texts = known && new Map([...known].map(([name, text]) => [name, edits.get(name) ?? text]));
  function edit(name: string, text?: string): void {
    const others = [...edits].filter(([other]) => other !== name);
    setEdits(new Map(text === undefined ? others : [...others, [name, text]]));
  }
  return {
    hasVariants,
    isOn,
    setOn,
    texts,
    edits,
    edit,
    samplingError: inferred.error,
    fault: checked.latest.value?.find(({ name }) => texts?.has(name)),
    // Until there are texts, the writer infers its own.
    choice: isOn && Object.fromEntries(texts ?? []),
  };
}
