// A manifest is one version of a dataset: its schema, and the files of each fragment.

import { corrupt, locating, unsupported } from '../../errors.ts';
import { rangeAt, uintAt } from '../../formats/lance/bytes.ts';
import { endsWithMagic, readMetadata } from '../../formats/lance/file.ts';
import type { ColumnMap } from '../../formats/lance/leaves.ts';
import { decode, type ValueOf } from '../../formats/lance/protobuf.ts';
import { type LanceField, parseFields } from '../../formats/lance/schema.ts';
import type { SourceReader } from '../../io/reader.ts';
import { type DataFile, type DataFragment, IndexSection, ManifestMessage } from './messages.ts';

export interface Manifest {
  readonly version: number;
  /** In milliseconds since 1970. */
  readonly time?: number;
  readonly writer: string;
  /** In `_transactions`; empty if there is none. */
  readonly transactionFile: string;
  readonly readerFlags: bigint;
  /** Where in the manifest's file its indexes are listed, if it has any. */
  readonly indexSection?: number;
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
  /** Whether one of its files lies under another root than the dataset's. */
  readonly usesBasePath: boolean;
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

export async function readManifest(reader: SourceReader, signal?: AbortSignal): Promise<Manifest> {
  return locating(reader.name, async () => {
    const tailBytes = Math.min(reader.size, Math.max(TRAILER_BYTES, reader.cost.gap));
    const trailer = (await reader.read(reader.size - tailBytes, tailBytes, signal)).subarray(-TRAILER_BYTES);
    if (!endsWithMagic(trailer)) throw corrupt("the manifest's end is missing");
    return parseManifest(await readSection(reader, uintAt(trailer, 0, 8), signal));
  });
}

/** `reader` is the manifest's own file. */
export async function readIndexNames(
  reader: SourceReader,
  { indexSection }: Manifest,
  signal?: AbortSignal,
): Promise<string[]> {
  if (indexSection === undefined) return [];
  return locating(reader.name, async () => {
    return decode(IndexSection, await readSection(reader, indexSection, signal)).indices.map(({ name }) => name);
  });
}

async function readSection(reader: SourceReader, position: number, signal?: AbortSignal): Promise<Uint8Array> {
  const length = uintAt(await reader.read(position, 4, signal), 0, 4);
  return readMetadata(reader, rangeAt(position + 4, length), signal);
}

function parseManifest(encoded: Uint8Array): Manifest {
  const { timestamp, writer, fields, fragments, ...rest } = decode(ManifestMessage, encoded);
  return {
    ...rest,
    time: timestamp && timestamp.seconds * 1000 + Math.floor(timestamp.nanos / 1e6),
    writer: `${writer.library} ${writer.version}`.trim(),
    fields: parseFields(fields),
    fragments: fragments.map(parseFragment),
  };
}

function parseFragment({ id, files, deletionFile, physicalRows }: ValueOf<typeof DataFragment>): FragmentEntry {
  const usesBasePath = [...files, deletionFile].some((file) => file?.baseId !== undefined);
  const entry = { id, storedRows: physicalRows, files: files.map(parseDataFile), usesBasePath };
  if (!deletionFile) return entry;
  const { type, readVersion, deletedRows } = deletionFile;
  if (type > 1) throw unsupported(`Marquetry cannot read deletion files of type ${type}`);
  const path = `_deletions/${id}-${readVersion}-${deletionFile.id}.${type === 1 ? 'bin' : 'arrow'}`;
  return { ...entry, deletions: { path, isBitmap: type === 1, count: deletedRows } };
}

function parseDataFile(file: ValueOf<typeof DataFile>): DataFileEntry {
  const { fields, columnIndices, major, minor, size } = file;
  const path = `data/${file.path}`;
  if (path.split(/[/\\]/).includes('..')) throw corrupt(`the data file \`${path}\` lies outside the dataset`);
  if (major >= 2 && columnIndices.length !== fields.length)
    throw corrupt(`the columns of \`${path}\` are not all listed`);
  // A negative id is a field that another file has replaced; a negative index is a field without a column.
  const pairs = fields.map((id, i): [number, number] => [id, columnIndices[i]]);
  const columns = new Map(pairs.filter(([id, index]) => id >= 0 && index >= 0));
  return { path, columns, version: [major, minor], size };
}
