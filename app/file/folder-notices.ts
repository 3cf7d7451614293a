import { losesRows, type Notice } from '../../src/table/files.ts';
import { showNotice } from '../notices/notices.ts';
import { quantityText } from '../shell/count-text.ts';
import { showTab } from '../shell/panels.ts';
import type { OpenFile } from './store.ts';

const MOST_NAMED = 3;

function show(tone: 'error' | 'warning', notices: readonly Notice[]): void {
  if (notices.length === 0) return;
  const lines = notices.slice(0, MOST_NAMED).map(({ message }) => message);
  const others = notices.length - MOST_NAMED;
  if (others > 0) lines.push(`The Files tab lists ${quantityText(others, 'more file')} like these.`);
  showNotice({ tone, message: lines.join('\n'), action: { label: 'Show files', run: () => showTab('Files') } });
}

/** Names the files of a folder that its rows would hide. Those that may have lost rows are an error. */
export async function showFolderNotices({ connection }: OpenFile): Promise<void> {
  const notices = await connection.ask('source.notices', undefined);
  show('error', notices.filter(losesRows));
  show(
    'warning',
    notices.filter(({ kind }) => kind === 'no rows'),
  );
}
