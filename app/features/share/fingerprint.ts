// A short mark of a table's content, to notice that a link has met other data. It is part of the link format.

import { fnv1a } from '../../../src/io/fnv.ts';
import { type Load, sharedLoad } from '../../../src/io/shared-load.ts';
import { utf8 } from '../../../src/io/utf8.ts';
import type { RemoteFile } from '../../../src/remote/file.ts';
import { showsRecords } from '../../tab/survey.ts';
import type { Tab } from '../../tab/tab.ts';

/** The formats keep their metadata, statistics included, at the ends of a file. */
const END_BYTES = 4096;
const MAX_FILES = 4;

async function bytesOf(file: File | RemoteFile, start: number, end: number): Promise<Uint8Array> {
  const blob = file instanceof File ? file : file.blob;
  if (blob) return new Uint8Array(await blob.slice(start, end).arrayBuffer());
  const [{ Client }, { readFile }] = await Promise.all([
    import('../../../src/remote/client.ts'),
    import('../../../src/remote/file.ts'),
  ]);
  return readFile(new Client({}), file as RemoteFile, start, end - start);
}

function filesOf({ input }: Tab): readonly (File | RemoteFile)[] {
  if (!('remote' in input)) return input;
  return input.remote === 'file' ? [input.file] : input.remote === 'folder' ? input.files : [];
}

async function measure(tab: Tab): Promise<string> {
  // How many columns a text has depends on how it is read.
  const columns = tab.text && !showsRecords(tab) ? 1 : tab.fields.length - tab.added.length;
  const shape = utf8(`${tab.size} ${columns} ${tab.version ?? ''}`);
  // A version of a dataset stays the same while files are added around it.
  const files = tab.version === undefined ? filesOf(tab) : [];
  const largest = files.toSorted((a, b) => b.size - a.size || (a.name < b.name ? -1 : 1)).slice(0, MAX_FILES);
  const ends = largest.flatMap((part) => [
    bytesOf(part, 0, Math.min(part.size, END_BYTES)),
    bytesOf(part, Math.max(0, part.size - END_BYTES), part.size),
  ]);
  return fnv1a([shape, ...(await Promise.all(ends))]);
}

const newFingerprint = (tab: Tab): Load<string> => sharedLoad(() => measure(tab));

export const fingerprintOf = (tab: Tab): Promise<string> => tab.part(newFingerprint)();
