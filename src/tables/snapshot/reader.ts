import { mapLimited } from '../../io/map-limited.ts';
import type { Range } from '../../io/ranges.ts';
import type { Progress } from '../../table/table.ts';
import type { Snapshot, SnapshotFile } from './snapshot.ts';

/** A file, and its rows in the table. */
export interface Member {
  readonly file: SnapshotFile;
  readonly rows: Range;
}

/** Numbers the rows of a snapshot's files. */
export class SnapshotReader {
  readonly snapshot: Snapshot;
  /** Those that are counted, up to the first that is not. */
  readonly #settled: Member[] = [];

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  /** No file after one that is still being counted has row numbers yet. */
  get members(): readonly Member[] {
    const { files } = this.snapshot;
    const settled = this.#settled;
    for (let index = settled.length; index < files.length; index++) {
      const { numRows, isCounted } = files[index].extent;
      const start = settled.at(-1)?.rows.end ?? 0;
      const member = { file: files[index], rows: { start, end: start + numRows } };
      if (!isCounted) return [...settled, member];
      settled.push(member);
    }
    return settled;
  }

  get numRows(): number {
    return this.members.at(-1)?.rows.end ?? 0;
  }

  get isCounted(): boolean {
    return this.members === this.#settled;
  }

  /** Progress is in bytes. */
  async count(signal?: AbortSignal, onProgress?: (progress: Progress) => void): Promise<void> {
    const files = this.snapshot.files.filter(({ extent }) => !extent.isCounted);
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    await mapLimited(files, signal, async (file) => {
      let reported = 0;
      const report = (share: number): void => {
        const bytes = Math.floor(share * file.size);
        done += bytes - reported;
        reported = bytes;
        onProgress?.({ done, total });
      };
      await file.count?.(signal, (progress) => report(progress.done / (progress.total || 1)));
      report(1);
    });
  }
}
