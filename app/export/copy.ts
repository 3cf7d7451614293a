import { create } from 'zustand';
import { DataError } from '../../src/errors.ts';
import { useFile } from '../file/store.ts';
import { reportFailure } from '../jobs/jobs.ts';
import { quantityText } from '../shell/count-text.ts';
import { useRows } from '../view/rows.ts';
import { shownColumns } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { writeClipboard } from './clipboard.ts';

/** Tab-separated text, the same under the columns' names, or a JSON array of objects. */
export type CopyForm = 'text' | 'headers' | 'json';

const MOST_CELLS = 1_000_000;
const CONFIRM_MILLIS = 2000;

/** What was copied a moment ago. */
export const useCopied = create<{ readonly message?: string }>(() => ({}));

let copying = new AbortController();
let fading: ReturnType<typeof setTimeout> | undefined;

function confirm(message: string): void {
  clearTimeout(fading);
  useCopied.setState({ message });
  fading = setTimeout(() => useCopied.setState({ message: undefined }), CONFIRM_MILLIS);
}

/** Copies the selected cells whole, and tells the user how that went. Call it straight from a click or a key. */
export function copySelection(form: CopyForm = 'text'): void {
  const { file } = useFile.getState();
  const { selection, columns } = useView.getState();
  if (!file || !selection) return;
  const rows = useRows.getState();
  const shown = shownColumns(columns);
  const ends = [selection.anchor, selection.focus];
  const places = ends.map(({ column }) =>
    Math.max(
      0,
      shown.findIndex(({ id }) => id === column),
    ),
  );
  const paths = shown.slice(Math.min(...places), Math.max(...places) + 1).map(({ source }) => source);
  const start = Math.min(...ends.map(({ row }) => row));
  const end = Math.min(rows.count, Math.max(...ends.map(({ row }) => row)) + 1);
  const cells = (end - start) * paths.length;
  if (cells <= 0) return;
  if (cells > MOST_CELLS) {
    const limit = `Copying takes up to ${quantityText(MOST_CELLS, 'cell')}, and the selection has ${quantityText(cells, 'cell')}.`;
    reportFailure(new DataError('limit', `${limit} Select fewer, or use Export.`));
    return;
  }
  // A slow copy must not land on top of a later one.
  copying.abort();
  copying = new AbortController();
  const signal = AbortSignal.any([copying.signal, file.connection.signal]);
  const text = import('./selection-text.ts').then(({ selectionText }) =>
    selectionText(file, { rows, start, end, paths, form }, signal),
  );
  writeClipboard(text).then(() => confirm(`Copied ${quantityText(cells, 'cell')}`), reportFailure);
}

/** Ctrl or ⌘ with C in the grid. Shift adds the headers, and Alt makes it JSON. */
export function onCopyKey(event: KeyboardEvent): void {
  const { key, code, target } = event;
  // With ⌥, or in another alphabet, the key gives some other letter.
  const isC = /^[a-z]$/i.test(key) ? key.toLowerCase() === 'c' : code === 'KeyC';
  if (!isC || !(event.ctrlKey || event.metaKey) || !(target instanceof Element && target.matches('.grid'))) return;
  event.preventDefault();
  if (!event.repeat) copySelection(event.altKey ? 'json' : event.shiftKey ? 'headers' : 'text');
}
