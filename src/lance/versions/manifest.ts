// A manifest is one version of a dataset: its schema, and the files of each fragment.

import { corrupt, located, unsupported } from '../../errors.ts';
import type { SourceReader } from '../../io/reader.ts';
import { rangeAt, uintAt } from '../bytes.ts';
import { endsWithMagic, fileVersion, readMetadata } from '../file.ts';
import type { ColumnMap } from '../leaves.ts';
import { Message } from '../protobuf.ts';
import { type LanceField, parseFields } from '../schema.ts';

export interface Manifest {
  readonly version: number;
  /** In milliseconds since 1970. */
  readonly time?: number;
  readonly writer: string;
  readonly readerFlags: bigint;
  readonly fields: readonly LanceField[];
  readonly metadata: Map<string, string>;
  readonly fragments: readonly FragmentEntry[];
}

/** Some rows, whose columns may be spread over several files. Paths are from the dataset's folder. */
export interface FragmentEntry {
  readonly id: number;
  /** Deleted ones included. */
  readonly storedRows: number;
  readonly files: readonly DataFileEntry[];
  /** `count` is 0 where an early writer left it out. */
  readonly deletions?: { readonly path: string; readonly isBitmap: boolean; readonly count: number };
}

export interface DataFileEntry {
  readonly path: string;
  readonly columns: ColumnMap;
  readonly version: readonly [major: number, minor: number];
  /** 0 where an early writer left it out. */
  readonly size: number;
}

const TRAILER_BYTES = 16;
/** Deletion files, stable row ids, the 2.0 format, a table configuration and inline transactions. */
const HARMLESS_FLAGS = 1n | 2n | 4n | 8n | 32n;
const BASE_PATHS_FLAG = 16n;

export async function readManifest(reader: SourceReader, signal?: AbortSignal): Promise<Manifest> {
  try {
    const tailBytes = Math.min(reader.size, Math.max(TRAILER_BYTES, reader.cost.gap));
    const trailer = (await reader.read(reader.size - tailBytes, tailBytes, signal)).subarray(-TRAILER_BYTES);
    if (!endsWithMagic(trailer)) throw corrupt("the manifest's end is missing");
    const position = uintAt(trailer, 0, 8);
    const length = uintAt(await reader.read(position, 4, signal), 0, 4);
    return parseManifest(new Message(await readMetadata(reader, rangeAt(position + 4, length), signal)));
  } catch (error) {
    throw located(error, reader.name);
  }
}

function parseManifest(message: Message): Manifest {
  const [time, writer] = [message.message(7), message.message(13)];
  return {
    version: message.count(3),
    time: message.has(7) ? time.count(1) * 1000 + Math.floor(time.count(2) / 1e6) : undefined,
    writer: `${writer.text(1)} ${writer.text(2)}`.trim(),
    readerFlags: message.uint64(9),
    fields: parseFields(message.messages(1)),
    metadata: message.textMap(5),
    fragments: message.messages(2).map(parseFragment),
  };
}

function parseFragment(message: Message): FragmentEntry {
  const id = message.count(1);
  const entry = { id, storedRows: message.count(4), files: message.messages(2).map(parseDataFile) };
  if (!message.has(3)) return entry;
  const file = message.message(3);
  if (file.count(1) > 1) throw unsupported(`Marquetry cannot read deletion files of type ${file.count(1)}`);
  const isBitmap = file.count(1) === 1;
  const path = `_deletions/${id}-${file.uint64(2)}-${file.uint64(3)}.${isBitmap ? 'bin' : 'arrow'}`;
  return { ...entry, deletions: { path, isBitmap, count: file.count(4) } };
}

function parseDataFile(message: Message): DataFileEntry {
  const path = `data/${message.text(1)}`;
  if (path.split(/[/\\]/).includes('..')) throw corrupt(`the data file \`${path}\` lies outside the dataset`);
  const indices = message.int32s(3);
  // A negative id is a field that another file has replaced; a negative index is a field without a column.
  const pairs = message.int32s(2).map((id, i): [number, number] => [id, indices[i]]);
  const columns = new Map(pairs.filter(([id, index]) => id >= 0 && index >= 0));
  const version = [message.count(4), message.count(5)] as const;
  if (version[0] >= 2 && indices.length !== pairs.length)
    throw corrupt(`the columns of \`${path}\` are not all listed`);
  return { path, columns, version, size: message.count(6) };
}

/** Throws unless this version's rows can be read. */
export function checkReadable({ readerFlags, fragments }: Manifest): void {
  const unknown = readerFlags & ~HARMLESS_FLAGS;
  if (unknown !== 0n) {
    const lowest = unknown & -unknown;
    const meaning = lowest === BASE_PATHS_FLAG ? ' (files under other base paths, as in a shallow clone)' : '';
    throw unsupported(
      `the dataset needs the reader feature flag ${lowest}${meaning}, which Marquetry lacks. Write a plain copy of it.`,
    );
  }
  for (const { files } of fragments) for (const { version } of files) fileVersion(...version);
}
