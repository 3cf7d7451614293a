// What a table of several files says of them. All but the error is plain data, so that it can be posted.

import { DataError } from '../errors.ts';
import type { Range } from '../io/ranges.ts';

export interface FolderFacts {
  /** The files whose rows are in the table, in order. While rows are counted, those that have a place so far. */
  readonly files: readonly FileFacts[];
  readonly notices: readonly Notice[];
  /** The position of the column that `TableOptions.fileColumn` asks for. */
  readonly fileColumn?: number;
}

export interface FileFacts {
  readonly name: string;
  /** Its rows in the table. */
  readonly rows: Range;
  readonly bytes: number;
  readonly writer?: string;
  /** How its schema departs from the table's, each as a phrase such as "lacks `score`". */
  readonly differences: readonly string[];
}

/** Something that the rows alone would hide. */
export interface Notice {
  /** Rows may be missing or stale with `unreadable` and `table log`; with the others, none is. */
  readonly kind: 'unreadable' | 'table log' | 'no rows' | 'not data';
  readonly file: string;
  /** Whole sentences, which name the file. */
  readonly message: string;
}

export const losesRows = ({ kind }: Notice): boolean => kind === 'unreadable' || kind === 'table log';

/** Files that do open as one table. */
export interface Choice {
  readonly label: string;
  readonly files: readonly string[];
}

/** In the message of a `SeveralTablesError`, what parts the reason from a few of the choices. */
export const BEFORE_CHOICES = ' Open one of these: ';

/** The files are several tables. Open those of one choice. */
export class SeveralTablesError extends DataError {
  readonly choices: readonly Choice[];

  constructor(message: string, choices: readonly Choice[]) {
    super('unsupported', message);
    this.choices = choices;
  }
}
