// Narrowing the filter to one value, or to all others.

import type { Field } from 'apache-arrow';
import { filterPathText, valueFilter } from '../../src/query/language/value-filter.ts';
import type { ColumnPath } from '../../src/table/path.ts';
import { valueAt } from '../../src/values/read.ts';
import type { Value } from '../../src/values/value.ts';
import { loadVariantValues } from '../../src/values/variants.ts';
import { type OpenFile, useFile } from '../file/store.ts';
import { showNotice } from '../notices/notices.ts';
import { narrowFilter } from '../view/filter-actions.ts';
import { fieldOf } from '../view/state.ts';

export type ValueAction = 'keep' | 'exclude';

/** No filter holds a longer value, and spelling one out would stall the page. */
const MOST_BYTES = 500_000;

function predicateFor(
  fields: readonly Field[],
  path: ColumnPath,
  value: Value,
  action: ValueAction,
): string | undefined {
  if (value.fault || ('bytes' in value && value.bytes.length > MOST_BYTES)) return undefined;
  // `is null` would take a Variant null too, which the grid shows as another value.
  if (value.kind === 'null' && value.lack)
    return `${action === 'keep' ? 'not ' : ''}exists(${filterPathText(fields, path)})`;
  return valueFilter(fields, path, value, action);
}

export function filterByValue(path: ColumnPath, value: Value, action: ValueAction): void {
  const { file } = useFile.getState();
  const predicate = file && predicateFor(file.fields, path, value, action);
  if (predicate) narrowFilter(predicate);
  else showNotice({ tone: 'info', message: 'No filter can name this value exactly. Try a smaller part of it.' });
}

/** The grid holds only previews, so the whole value is read first. `row` is the file's. */
export async function filterByCell(
  file: OpenFile,
  source: ColumnPath,
  row: number,
  action: ValueAction,
): Promise<void> {
  const field = fieldOf(file.fields, source);
  const [data] = await Promise.all([
    file.connection.ask('cells.readValue', { source, row }),
    loadVariantValues([field]),
  ]);
  if (!file.connection.signal.aborted) filterByValue(source, valueAt(field, data, 0), action);
}
