// A short mark of a table's content, to notice that a link has met other data. It is part of the link format.

import type { RemoteFile } from '../../src/remote/file.ts';
import type { OpenFile } from '../file/store.ts';

/** The formats keep their metadata, statistics included, at the ends of a file. */
const END_BYTES = 4096;
const MOST_FILES = 4;

async function bytesOf(file: File | RemoteFile, start: number, end: number): Promise<Uint8Array> {
  const blob = file instanceof File ? file : file.blob;
  if (blob) return new Uint8Array(await blob.slice(start, end).arrayBuffer());
  const [{ Client }, { readFile }] = await Promise.all([
    import('../../src/remote/client.ts'),
    import('../../src/remote/file.ts'),
  ]);
  return readFile(new Client({}), file as RemoteFile, start, end - start);
}

function filesOf({ input }: OpenFile): readonly (File | RemoteFile)[] {
  if (!('remote' in input)) return input;
  return input.remote === 'file' ? [input.file] : input.remote === 'folder' ? input.files : [];
}

/** 64-bit FNV-1a. */
function hashOf(parts: readonly Uint8Array[]): string {
  let hash = 0xcbf29ce484222325n;
  for (const part of parts) for (const byte of part) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}

async function measure(file: OpenFile): Promise<string> {
  const shape = new TextEncoder().encode(`${file.size} ${file.fields.length} ${file.version ?? ''}`);
  // A version of a dataset stays the same while files are added around it.
  const files = file.version === undefined ? filesOf(file) : [];
  const largest = files.toSorted((a, b) => b.size - a.size || (a.name < b.name ? -1 : 1)).slice(0, MOST_FILES);
  const ends = largest.flatMap((part) => [
    bytesOf(part, 0, Math.min(part.size, END_BYTES)),
    bytesOf(part, Math.max(0, part.size - END_BYTES), part.size),
  ]);
  return hashOf([shape, ...(await Promise.all(ends))]);
}

const known = new WeakMap<OpenFile, Promise<string>>();

export function fingerprintOf(file: OpenFile): Promise<string> {
  const fingerprint = known.get(file) ?? measure(file);
  known.set(file, fingerprint);
  fingerprint.catch(() => known.delete(file));
  return fingerprint;
}
