import type { Field } from 'apache-arrow';
import { create } from 'zustand';
import type { Connection } from '../worker/connection.ts';
import type { Source } from '../worker/protocol.ts';

/** What is open: a file, a folder or a dataset. Its row count, which may still grow, is in `useExtent`. */
export interface OpenFile {
  /** Differs for each opening, even of one file. */
  readonly key: number;
  readonly source: Source;
  readonly name: string;
  readonly size: number;
  /** As stored: Variants keep their shredding. */
  readonly fields: Field[];
  readonly connection: Connection;
}

interface FileState {
  readonly file?: OpenFile;
  /** What is being opened, and how much of that is done if it is known. */
  readonly opening?: { readonly name: string; readonly share?: number };
  /** Why the last opening failed. The file before it stays open. */
  readonly error?: string;
}

export const useFile = create<FileState>(() => ({}));

export function setFileError(error: string | undefined): void {
  useFile.setState({ error });
}
