import { isVariant } from '../../src/variant/field.ts';
import type { OpenFile } from '../file/store.ts';
import { into } from '../paths/into.ts';
import { initialView, type ViewState, viewColumn, wholeColumn } from './state.ts';

/** Whether it is JSON Lines or was made from it. A folder adds columns for its files and partitions. */
function holdsRecords({ fields, isFolder }: OpenFile): boolean {
  return fields[0]?.name === 'record' && isVariant(fields[0]) && (fields.length === 1 || !!isFolder);
}

/** How a file is shown when no link or earlier view says otherwise. */
export async function startingView(file: OpenFile): Promise<ViewState> {
  const view = initialView(file.fields);
  if (!holdsRecords(file)) return view;
  const record = wholeColumn(0);
  // If the first rows cannot be read, the grid says why.
  const keys = await file.connection.ask('paths.startingKeys', record).catch(() => []);
  return { ...view, columns: [...keys.map((key) => viewColumn(into(record, key))), ...view.columns] };
}
