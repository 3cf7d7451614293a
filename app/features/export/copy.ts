import { DataError } from '../../../src/errors.ts';
import { quantityText } from '../../../src/values/number-text.ts';
import { tabStore } from '../../tab/context.ts';
import { reportFailure } from '../../tab/jobs.ts';
import type { Tab } from '../../tab/tab.ts';
import { currentGeometry } from '../../tab/viewport/geometry.ts';
import { selectedArea } from '../../tab/viewport/selected-area.ts';
import { writeClipboard } from '../../ui/clipboard.ts';
import type { CopiedText, CopyForm } from '../../worker/export-protocol.ts';

const MAX_CELLS = 1_000_000;
const CONFIRM_MILLIS = 2000;
const NOTICE_MILLIS = 8000;

/** What was copied a moment ago. */
export const [copiedOf, useCopied] = tabStore<{ readonly message?: string }>({});
const newCopying = (): { controller?: AbortController } => ({});

function confirm(tab: Tab, cells: number, { notices }: CopiedText): void {
  const store = copiedOf(tab);
  const shown = { message: [`Copied ${quantityText(cells, 'cell')}`, ...notices].join('. ') };
  store.setState(shown, true);
  setTimeout(
    () => store.getState() === shown && store.setState({}, true),
    notices.length > 0 ? NOTICE_MILLIS : CONFIRM_MILLIS,
  );
}

/** Copies the selected cells whole, and tells the user how that went. Call it straight from a click or a key. */
export function copySelection(tab: Tab, form: CopyForm = 'text'): void {
  const { layout } = currentGeometry(tab);
  const area = selectedArea(tab.view.getState().selection, layout);
  if (!area) return;
  const rows = tab.rows.getState();
  const paths = layout.columns.slice(area.left, area.right + 1).map(({ column }) => column.source);
  const [start, end] = [area.top, Math.min(rows.count, area.bottom + 1)];
  const cells = (end - start) * paths.length;
  if (cells <= 0) return;
  if (cells > MAX_CELLS) {
    const limit = `Copying takes up to ${quantityText(MAX_CELLS, 'cell')}, and the selection has ${quantityText(cells, 'cell')}.`;
    reportFailure(tab, new DataError('limit', `${limit} Select fewer, or use Export.`));
    return;
  }
  // A slow copy must not land on top of a later one.
  const copying = tab.part(newCopying);
  copying.controller?.abort();
  copying.controller = new AbortController();
  const signal = AbortSignal.any([copying.controller.signal, tab.signal]);
  const copied = import('./selection-text.ts').then(({ selectionText }) =>
    selectionText(tab, { rows, start, end, paths, form }, signal),
  );
  writeClipboard(copied.then(({ text }) => text)).then(
    async () => confirm(tab, cells, await copied),
    (error) => reportFailure(tab, error),
  );
}

/** Ctrl or ⌘ with C in the grid. Shift adds the headers, and Alt makes it JSON. */
export function onCopyKey(tab: Tab, event: KeyboardEvent): void {
  const { key, code, target } = event;
  // With ⌥, or in another alphabet, the key gives some other letter.
  const isC = /^[a-z]$/i.test(key) ? key.toLowerCase() === 'c' : code === 'KeyC';
  if (!isC || !(event.ctrlKey || event.metaKey) || !(target instanceof Element && target.matches('.grid'))) return;
  event.preventDefault();
  if (!event.repeat) copySelection(tab, event.altKey ? 'json' : event.shiftKey ? 'headers' : 'text');
}
