// The lines of the Files table.

import { type FileFacts, type FolderFacts, losesRows, type Notice, type TableLog } from '../../../src/table/files.ts';
import { countText, quantityText } from '../../../src/values/number-text.ts';

export interface FileLine {
  /** Among the lines as they are first listed. Names may repeat. */
  readonly id: number;
  readonly name: string;
  /** Unset for a file that is left out. */
  readonly rows?: number;
  readonly bytes?: number;
  readonly writer: string;
  readonly partition: string;
  readonly deleted?: number;
  /** Its trouble, and then how its schema differs. Names are within backticks. */
  readonly notes: string;
  readonly isFaulty: boolean;
}

export interface Order {
  readonly by: 'name' | 'rows' | 'deleted' | 'bytes' | 'writer' | 'partition' | 'notes';
  readonly isDescending: boolean;
}

/** The message without its start, since the line already names the file. */
function noteOf({ file, message }: Notice): string {
  return (message.startsWith(file) ? message.slice(file.length).replace(/^[:,]? /, '') : message).replace(/\.$/, '');
}

function lineOf(name: string, notice: Notice | undefined, file?: FileFacts): Omit<FileLine, 'id'> {
  const { rows, bytes, writer = '', partition = '', deletedRows: deleted, differences = [] } = file ?? {};
  const notes = [...(notice ? [noteOf(notice)] : []), ...differences].join('; ');
  const isFaulty = !!notice && losesRows(notice);
  return { name, rows: rows && rows.end - rows.start, deleted, bytes, writer, partition, notes, isFaulty };
}

/** Files that lose rows come first, then the table's in its order, then others that are left out. */
export function linesOf({ files, notices }: FolderFacts): FileLine[] {
  const noticeOf = new Map(notices.map((notice) => [notice.file, notice]));
  const kept = new Set(files.map(({ name }) => name));
  const members = files.map((file) => lineOf(file.name, noticeOf.get(file.name), file));
  const leftOut = notices.filter(({ file }) => !kept.has(file)).map((notice) => lineOf(notice.file, notice));
  return [...members, ...leftOut]
    .sort((a, b) => Number(b.isFaulty) - Number(a.isFaulty))
    .map((line, id) => ({ ...line, id }));
}

const collator = new Intl.Collator('en', { numeric: true });

/** Those that hold `query` in their name, writer, partition or notes. */
export function arrange(lines: readonly FileLine[], query: string, order: Order | undefined): FileLine[] {
  const wanted = query.trim().toLowerCase();
  const found = lines.filter(({ name, writer, partition, notes }) =>
    `${name}\n${writer}\n${partition}\n${notes}`.toLowerCase().includes(wanted),
  );
  if (!order) return found;
  const { by, isDescending } = order;
  const compare = (a: FileLine, b: FileLine): number =>
    by === 'rows' || by === 'deleted' || by === 'bytes'
      ? (a[by] ?? -1) - (b[by] ?? -1)
      : collator.compare(a[by], b[by]);
  return found.sort((a, b) => (isDescending ? compare(b, a) : compare(a, b)));
}

/** Such as "12 live files · 40 deleted rows". No catalog is asked, so it names the metadata that was taken for current. */
function logSummary(files: readonly FileFacts[], { metadataFile }: TableLog): string {
  const deleted = files.reduce((sum, { deletedRows = 0 }) => sum + deletedRows, 0);
  const parts = [
    quantityText(files.length, 'live file'),
    deleted > 0 && quantityText(deleted, 'deleted row'),
    metadataFile && `from ${metadataFile}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** Such as "2,000 files · 3 without rows · 1 left out". */
export function summaryOf({ files, notices, log }: FolderFacts): string {
  if (log) return logSummary(files, log);
  const kept = new Set(files.map(({ name }) => name));
  const counts = {
    'with schema differences': files.filter(({ differences }) => differences.length > 0).length,
    'without rows': notices.filter(({ kind }) => kind === 'no rows').length,
    'left out': notices.filter(({ file }) => !kept.has(file)).length,
  };
  const parts = Object.entries(counts).flatMap(([label, count]) => (count > 0 ? `${countText(count)} ${label}` : []));
  return [quantityText(files.length, 'file'), ...parts].join(' · ');
}
