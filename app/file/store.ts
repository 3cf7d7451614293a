import type { Field } from 'apache-arrow';
import { create } from 'zustand';
import { DataError } from '../../src/errors.ts';
import { allRows, showRows } from '../view/rows.ts';
import { initialView } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { type Connection, connect } from '../worker/client.ts';
import { messageOf } from './message.ts';

export interface OpenFile {
  /** Differs for each opening, even of one file. */
  readonly key: number;
  readonly name: string;
  readonly size: number;
  readonly fields: Field[];
  readonly connection: Connection;
}

interface FileState {
  readonly file?: OpenFile;
  /** The name of the file that is being opened. */
  readonly opening?: string;
  /** Why the last opening failed. The file before it stays open. */
  readonly error?: string;
}

export const useFile = create<FileState>(() => ({}));

let lastOpening = 0;

async function openFrom(name: string, getFile: () => File | Promise<File>): Promise<void> {
  const key = ++lastOpening;
  useFile.setState({ opening: name, error: undefined });
  try {
    const file = await getFile();
    const connection = await connect(file);
    if (key !== lastOpening) return connection.close();
    const { fields } = connection.schema;
    showRows(allRows(connection));
    useView.setState(initialView(fields), true);
    useFile.getState().file?.connection.close();
    useFile.setState({ file: { key, name, size: file.size, fields, connection }, opening: undefined });
  } catch (error) {
    if (key === lastOpening) useFile.setState({ opening: undefined, error: messageOf(error) });
  }
}

export function setFileError(error: string | undefined): void {
  useFile.setState({ error });
}

/** Opens what the user dropped or picked. */
export function openFiles(files: readonly File[]): void {
  if (files.length > 1) setFileError(`That is ${files.length} files. Open one at a time.`);
  else if (files.length === 1) void openFrom(files[0].name, () => files[0]);
}

/** Opens a file of public/samples. */
export function openSample(name: string): void {
  void openFrom(name, async () => {
    const response = await fetch(`samples/${name}`).catch(() => undefined);
    if (!response?.ok) throw new DataError('io', 'The sample could not be loaded. Check the connection and try again.');
    return new File([await response.blob()], name);
  });
}
