import type { ReactNode } from 'react';
import { variantField } from '../../../../src/arrow/variant-field.ts';
import { valueAt } from '../../../../src/values/read.ts';
import type { Value } from '../../../../src/values/value.ts';
import { loadVariantValues } from '../../../../src/variant/load-values.ts';
import { useTab } from '../../../tab/context.ts';
import { CellError } from '../../../ui/CellError.tsx';
import { useAnswer } from '../../../ui/use-answer.ts';

const FIELD = variantField('json');

interface Props {
  text: Uint8Array;
  /** Such as "a tree". */
  shownAs: string;
  children(value: Value): ReactNode;
}

/** Draws the value that a JSON text spells, with every digit. The last stays until the next is parsed. */
export function ParsedJson({ text, shownAs, children }: Props): ReactNode {
  const { table } = useTab();
  const { value, error } = useAnswer(
    async (signal) => {
      // A view would take its whole buffer along.
      const [data] = await Promise.all([table.ask('json.parse', text.slice(), { signal }), loadVariantValues([FIELD])]);
      return valueAt(FIELD, data, 0);
    },
    [table, text],
  ).latest;
  if (error) return <CellError message={`This text cannot be shown as ${shownAs}: ${error}`} />;
  return value ? children(value) : <p className="inspector-facts">Loading…</p>;
}
