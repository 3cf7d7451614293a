import type { ColumnPath } from '../../src/table/path.ts';
import { sizeText } from '../../src/values/bytes-text.ts';
import { askUser } from '../notices/questions.ts';
import { isRemote } from './source.ts';
import type { OpenFile } from './store.ts';

const FREE_BYTES = 100e6;

/** The most that the user has agreed to fetch of each file. */
const agreed = new WeakMap<OpenFile, number>();

/**
 * Resolves at once, unless `work` (such as "Sorting") could fetch over 100 MB. Then the user is told the cost, and
 * a refusal rejects as a cancel does. Without `columns`, the work reads all of them. The question goes when
 * `signal` aborts.
 */
export async function confirmCost(
  file: OpenFile,
  work: string,
  columns?: readonly ColumnPath[],
  signal: AbortSignal = file.connection.signal,
): Promise<void> {
  const allowed = agreed.get(file) ?? FREE_BYTES;
  const isDownloaded = 'file' in file.input && file.input.file.blob;
  if (!isRemote(file.source) || isDownloaded || file.size <= allowed) return;
  const positions = columns?.map(({ column }) => column);
  const bytes = positions ? await file.connection.ask('source.storedBytes', positions) : file.size;
  if (bytes <= allowed) return;
  const message = `${work} may fetch up to ${sizeText(bytes)} of ${file.name}. You can cancel it at any time.`;
  if (!(await askUser({ title: `Fetch up to ${sizeText(bytes)}?`, message, action: 'Fetch' }, signal))) {
    throw new DOMException('The cost was declined.', 'AbortError');
  }
  agreed.set(file, bytes);
}
