import { DataError, errorParts, located } from '../../errors.ts';
import { openFile } from '../../formats/open-file.ts';
import type { SourceReader } from '../../io/reader.ts';
import type { Notice } from '../../table/files.ts';
import { type ReadingReport, readingOf } from '../../table/reading.ts';
import { extentOf, type Progress, type Table, type TableExtent, type TableOptions } from '../../table/table.ts';
import { unshredded } from '../../variant/unshredded.ts';
import type { FileColumns, SnapshotFile } from '../snapshot/snapshot.ts';

/** What opening and counting found of a file. Plain data, so that another worker need not open it to know. */
export interface PartRecord extends TableExtent {
  /** The same number for files of the same schema. */
  readonly shape: number;
  readonly format: Table['format'];
  readonly writer?: string;
  readonly rowIndex?: unknown;
  readonly reading?: ReadingReport;
  /** Why counting stopped early. */
  readonly notice?: Notice;
}

export const recordOf = (table: Table, shape: number): PartRecord => ({
  shape,
  ...extentOf(table),
  format: table.format,
  writer: table.writer,
});

/** The notice for a file's fault, if `options` allow one. A failed read says nothing of the file, so it is thrown. */
export function excuse(error: unknown, file: string, { allowBadFiles }: TableOptions): Notice {
  if (!allowBadFiles || !(error instanceof DataError) || error.code === 'io') throw error;
  return { kind: 'unreadable', file, message: error.message, error: errorParts(error) };
}

/** What a folder's options say of each of its files. */
export function partOptions(options: TableOptions): TableOptions {
  const { markBadRows, keepsRecords } = options;
  return { ...readingOf(options), markBadRows, keepsRecords, isPart: true };
}

/** One file of a folder, which is opened when it is first needed. */
export class Part {
  readonly reader: SourceReader;
  readonly #options: TableOptions;
  #record: PartRecord;
  #table: Table | undefined;

  constructor(reader: SourceReader, record: PartRecord, options: TableOptions, table?: Table) {
    this.reader = reader;
    this.#record = record;
    this.#options = options;
    this.#table = table;
  }

  get record(): PartRecord {
    return this.#table && !this.#record.isCounted ? recordOf(this.#table, this.#record.shape) : this.#record;
  }

  /** If it is open. */
  get table(): Table | undefined {
    return this.#table;
  }

  get reading(): ReadingReport | undefined {
    return this.#table?.reading?.() ?? this.#record.reading;
  }

  /** After its table has taken the folder's types. */
  reshape(shape: number): void {
    this.#record = { ...this.#record, shape, numRows: this.#table?.numRows ?? this.#record.numRows };
  }

  async open(signal?: AbortSignal): Promise<Table> {
    if (this.#table) return this.#table;
    const options = { ...partOptions(this.#options), rowIndex: this.#record.rowIndex, signal };
    const table = await openFile(this.reader, options);
    this.#table ??= table;
    return this.#table;
  }

  async count(signal: AbortSignal | undefined, onProgress: (progress: Progress) => void): Promise<void> {
    const table = await this.open(signal);
    let notice: Notice | undefined;
    try {
      await table.counter?.count({ signal, onProgress });
    } catch (error) {
      notice = excuse(located(error, this.reader.name), this.reader.name, this.#options);
    }
    // A file whose late rows need other types is not counted until the folder has given it those.
    if (notice) this.#record = { ...this.record, isCounted: true, notice };
  }

  save(): PartRecord {
    return { ...this.record, reading: this.reading, rowIndex: this.#table?.counter?.save() ?? this.#record.rowIndex };
  }
}

/** With `isUnshredded`, its Variants are put back together as they are read. */
export function partFile(
  part: Part,
  columns: FileColumns,
  partitionValues: SnapshotFile['partitionValues'],
  isUnshredded: boolean,
): SnapshotFile {
  return {
    name: part.reader.name,
    size: part.reader.size,
    get extent() {
      return part.record;
    },
    columns,
    partitionValues,
    count: (signal, onProgress) => part.count(signal, onProgress),
    async open(signal) {
      const table = await part.open(signal);
      return isUnshredded ? unshredded(table) : table;
    },
  };
}
