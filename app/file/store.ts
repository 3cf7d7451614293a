import type { Field } from 'apache-arrow';
import { create } from 'zustand';
import type { Choice } from '../../src/table/files.ts';
import type { ViewState } from '../view/state.ts';
import type { Connection } from '../worker/connection.ts';
import type { Opening } from '../worker/protocol.ts';
import type { Source } from './source.ts';

/** What is open: a file, a folder or a dataset. Its row count, which may still grow, is in `useExtent`. */
export interface OpenFile {
  /** Differs for each opening, even of one file. */
  readonly key: number;
  readonly source: Source;
  readonly input: Opening['input'];
  readonly name: string;
  readonly size: number;
  /** Of a Lance dataset. */
  readonly version?: number;
  /** Whether it is several files, united. */
  readonly isFolder?: boolean;
  /** As stored: Variants keep their shredding. */
  readonly fields: Field[];
  readonly connection: Connection;
}

/** How a file is first shown. */
export interface Start {
  readonly view: ViewState;
  /** Runs once the file is the open one. */
  finish?(): void;
}

export interface OpenOptions {
  readonly version?: number;
  /** If it gives nothing, the file starts as it would by itself. */
  start?(file: OpenFile): Promise<Start | undefined>;
}

/** Files that turned out to be several tables. */
export interface Tables {
  readonly source: Source;
  readonly options: OpenOptions;
  readonly reason: string;
  readonly choices: readonly Choice[];
}

interface FileState {
  readonly file?: OpenFile;
  /** What is being opened, and how much of that is done if it is known. */
  readonly opening?: { readonly name: string; readonly share?: number };
  /** Why the last opening failed. The file before it stays open. */
  readonly error?: string;
  readonly tables?: Tables;
  /** A local file that a saved view waits for, and how to open it when the user picks it. */
  readonly awaited?: OpenOptions & { readonly name: string };
}

export const useFile = create<FileState>(() => ({}));

/** The bytes that have come over the network for each opening, by its key. */
export const useFetched = create<Readonly<Record<number, number>>>(() => ({}));

export function setFileError(error: string | undefined): void {
  useFile.setState({ error });
}
