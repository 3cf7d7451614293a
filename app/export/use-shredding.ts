import { useCallback, useState } from 'react';
import type { WriteOptions } from '../../src/export/index.ts';
import { pathField } from '../../src/paths/field.ts';
import type { ColumnPath } from '../../src/table/path.ts';
import { hasVariant } from '../../src/variant/field.ts';
import { messageOf } from '../file/message.ts';
import { isRemote } from '../file/source.ts';
import type { OpenFile } from '../file/store.ts';
import { useRows } from '../view/rows.ts';
import { useAnswer } from './use-answer.ts';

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
const sampleOf = ({ source }: OpenFile): Float64Array<ArrayBuffer> | undefined =>
  isRemote(source) ? undefined : useRows.getState().matches?.select(0, SAMPLE_ROWS);

export function useShredding(file: OpenFile, columns: readonly ColumnPath[], isParquet: boolean): ShreddingForm {
  const [isOn, setOn] = useState(true);
  const [edits, setEdits] = useState<ReadonlyMap<string, string>>(new Map());
  const hasVariants = columns.some((path) => hasVariant(pathField(file.fields, path)));
  const isNeeded = isParquet && hasVariants && isOn;
  const inferred = useAnswer(
    useCallback(
      async (signal: AbortSignal) =>
        isNeeded ? file.connection.ask('export.shreddings', { columns, rows: sampleOf(file) }, { signal }) : undefined,
      [file, columns, isNeeded],
    ),
  );
  const checked = useAnswer(
    useCallback(
      async (signal: AbortSignal) => {
        const faults: { name: string; message: string }[] = [];
        for (const [name, text] of edits) {
          const checking = file.connection.ask('export.checkShredding', text, { signal });
          await checking.catch((error) => faults.push({ name, message: messageOf(error) }));
        }
        return faults;
      },
      [file, edits],
    ),
  );
  const known = inferred.isPending ? undefined : inferred.value;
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
    samplingError: inferred.isPending ? undefined : inferred.error,
    fault: checked.value?.find(({ name }) => texts?.has(name)),
    // Until there are texts, the writer infers its own.
    choice: isOn && Object.fromEntries(texts ?? []),
  };
}
