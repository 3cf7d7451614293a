// What a table of several files says of them. All but the error is plain data, so that it can be posted.

import { DataError, type DataErrorParts } from '../errors.ts';
import type { Range } from '../io/ranges.ts';
import type { VersionId } from './versions.ts';

export interface FolderFacts {
  /** The files whose rows are in the table, in order. While rows are counted, those that have a place so far. */
  readonly files: readonly FileFacts[];
  readonly notices: readonly Notice[];
  /** The position of the column that `TableOptions.fileColumn` asks for. */
  readonly fileColumn?: number;
  /** Set where a log says which files are live. */
  readonly log?: TableLog;
}

/** The formats whose folder says which files make the table. */
export type TableFormat = 'lance' | 'delta' | 'iceberg';

export interface TableLog {
  readonly format: Exclude<TableFormat, 'lance'>;
  readonly version?: VersionId;
  /** The one of Iceberg's that was taken for current, from the table's folder. */
  readonly metadataFile?: string;
}

export interface FileFacts {
  readonly name: string;
  /** Its rows in the table. */
  readonly rows: Range;
  readonly bytes: number;
  readonly writer?: string;
  /** How its schema departs from the table's, each as a phrase such as "lacks `score`". */
  readonly differences: readonly string[];
  /** From a table's log: such as "city=Oslo", and the rows that it stores beside its live ones. */
  readonly partition?: string;
  readonly deletedRows?: number;
}

/** Something that the rows alone would hide. */
export interface Notice {
  /** Rows may be missing or stale with `unreadable` and `table log`; with the others, none is. */
  readonly kind: 'unreadable' | 'table log' | 'no rows' | 'not data';
  readonly file: string;
  /** Whole sentences, which name the file. */
  readonly message: string;
  /** Of one that loses rows: what is thrown where that is not allowed. */
  readonly error?: DataErrorParts;
}

export const losesRows = ({ kind }: Notice): boolean => kind === 'unreadable' || kind === 'table log';

/** Files that do open as one table. */
export interface Choice {
  readonly label: string;
  readonly files: readonly string[];
}

/** The files are several tables. Open those of one choice. */
export class SeveralTablesError extends DataError {
  readonly choices: readonly Choice[];

  constructor(parts: DataErrorParts, choices: readonly Choice[]) {
    super('unsupported', parts);
    this.choices = choices;
  }
}
