import { DataError, located } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';
import type { Notice } from '../table/files.ts';
import type { Progress, Table, TableOptions } from '../table/table.ts';

/** What the layer above lends to a folder, which knows no format. */
export interface Openers {
  openFile(reader: SourceReader, options: TableOptions): Promise<Table>;
  unshredded(table: Table): Promise<Table>;
}

/** What opening and counting found of a file. Plain data, so that another worker need not open it to know. */
export interface PartRecord {
  /** The same number for files of the same schema. */
  readonly shape: number;
  readonly numRows: number;
  readonly isCounted: boolean;
  readonly boundaries: readonly number[];
  readonly writer?: string;
  readonly rowIndex?: unknown;
  /** Why counting stopped early. */
  readonly notice?: Notice;
}

export const recordOf = (table: Table, shape: number): PartRecord => ({
  shape,
  numRows: table.numRows,
  isCounted: table.counter?.isDone ?? true,
  boundaries: table.boundaries(),
  writer: table.writer,
});

/** The notice for a file's fault, if `options` allow one. A failed read says nothing of the file, so it is thrown. */
export function excuse(error: unknown, file: string, { allowBadFiles }: TableOptions): Notice {
  if (!allowBadFiles || !(error instanceof DataError) || error.code === 'io') throw error;
  return { kind: 'unreadable', file, message: error.message };
}

/** One file of a folder, which is opened when it is first needed. */
export class Part {
  readonly reader: SourceReader;
  readonly #openers: Openers;
  readonly #options: TableOptions;
  #record: PartRecord;
  #table: Table | undefined;

  constructor(reader: SourceReader, record: PartRecord, openers: Openers, options: TableOptions, table?: Table) {
    this.reader = reader;
    this.#record = record;
    this.#openers = openers;
    this.#options = options;
    this.#table = table;
  }

  get record(): PartRecord {
    return this.#table && !this.#record.isCounted ? recordOf(this.#table, this.#record.shape) : this.#record;
  }

  async open(signal?: AbortSignal): Promise<Table> {
    if (this.#table) return this.#table;
    const options = { markBadRows: this.#options.markBadRows, rowIndex: this.#record.rowIndex, signal };
    const table = await this.#openers.openFile(this.reader, options);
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
    this.#record = { ...this.record, isCounted: true, notice };
  }

  save(): PartRecord {
    return { ...this.record, rowIndex: this.#table?.counter?.save() ?? this.#record.rowIndex };
  }
}
