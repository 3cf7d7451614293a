import { create } from 'zustand';
import { EXPORT_FORMATS, type ExportFormat } from '../../src/export/formats.ts';
import type { WriteOptions } from '../../src/export/index.ts';
import { sizeText } from '../../src/values/bytes-text.ts';
import { confirmCost } from '../file/cost.ts';
import { countedExtent } from '../file/extent.ts';
import type { OpenFile } from '../file/store.ts';
import { runJob } from '../jobs/jobs.ts';
import { dismissNotice, type Notice, showNotice } from '../notices/notices.ts';
import { quantityText } from '../shell/count-text.ts';
import type { ExportedView } from './exported-view.ts';
import { exportName } from './file-name.ts';
import { KEEP_MILLIS, removeStored } from './storage.ts';

/** Plain data. */
export interface ExportRequest {
  readonly format: ExportFormat;
  readonly view: ExportedView;
  readonly options: Omit<WriteOptions, 'onNotice'>;
}

export interface ExportProgress {
  readonly rows: number;
  /** From 0 to 1, once it is known. */
  readonly share?: number;
}

export interface RunningExport extends ExportProgress {
  readonly name: string;
  readonly format: ExportFormat;
  cancel(): void;
}

/** One export runs at a time. It goes on when its dialog is closed, and ends with its file. */
export const useExport = create<{ readonly running?: RunningExport }>(() => ({}));

const aborted = (signal: AbortSignal): Promise<never> =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

function offer(blob: Blob, name: string, rows: number, stored: string): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download: name });
  const notice: Notice = {
    tone: 'info',
    message: `Exported ${quantityText(rows, 'row')} as ${name} (${sizeText(blob.size)}).`,
    // A browser may hold back a download that no click has asked for.
    action: { label: 'Download again', run: () => link.click() },
  };
  link.click();
  showNotice(notice);
  setTimeout(() => {
    dismissNotice(notice);
    URL.revokeObjectURL(link.href);
    void removeStored(stored);
  }, KEEP_MILLIS);
}

/** Writes the whole view, whatever the grid has found of it so far, and downloads that. */
export async function runExport(file: OpenFile, request: ExportRequest): Promise<void> {
  const { format, view } = request;
  const name = exportName(file.name, format);
  const stored = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const controller = new AbortController();
  const show = (progress: ExportProgress): void =>
    useExport.setState({ running: { name, format, cancel: () => controller.abort(), ...progress } });
  show({ rows: 0 });
  try {
    await runJob('Exporting', AbortSignal.any([controller.signal, file.connection.signal]), async (job) => {
      const { signal, report } = job;
      await Promise.race([countedExtent(file), aborted(signal)]);
      const read = view.filter || view.search ? undefined : [...view.columns, ...view.sort.map(({ path }) => path)];
      await confirmCost(file, 'Exporting', read, signal);
      function onEvent(progress: ExportProgress): void {
        show(progress);
        if (progress.share !== undefined) report(progress.share);
      }
      const written = await file.connection.queue('export.writeView', { ...request, stored }, { signal, onEvent });
      offer(new Blob([written.blob], { type: EXPORT_FORMATS[format].mediaType }), name, written.rows, stored);
    });
  } catch (error) {
    void removeStored(stored);
    throw error;
  } finally {
    useExport.setState({ running: undefined });
  }
}
