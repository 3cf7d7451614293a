// Blob v2: the pages hold a descriptor for each value, which says in what file its bytes lie.

import { Binary, type Data, Field, Struct, Uint8, Uint32, Uint64, Utf8 } from 'apache-arrow';
import { withParts } from '../../../arrow/array.ts';
import { validityOf } from '../../../arrow/bitmap.ts';
import { copyRows } from '../../../arrow/gather.ts';
import { isValidAt } from '../../../arrow/take-indices.ts';
import { unsupported } from '../../../errors.ts';
import type { SourceReader } from '../../../io/reader.ts';
import { withValidity } from '../arrays.ts';
import { type BlobPlace, readBlobs, SAMPLE_ROWS } from '../blobs.ts';
import { rangeAt } from '../bytes.ts';
import { GAP_BYTES, type Page, rowsWithin } from '../column.ts';
import type { LanceFile } from '../file.ts';
import type { Leaf } from '../leaves.ts';

export const BLOB_DESCRIPTOR = new Struct([
  new Field('kind', new Uint8()),
  new Field('position', new Uint64()),
  new Field('size', new Uint64()),
  new Field('blob_id', new Uint32()),
  new Field('blob_uri', new Utf8()),
]);

const BlobKind = { inline: 0, packed: 1, dedicated: 2, external: 3, managed: 4 } as const;

/** Nothing that could lead out of the dataset's folder. */
const MANAGED_PATH = /^[\w-]+(\/[\w-]+)*\.blob$/;

const utf8 = new TextDecoder();

/** `descriptors` gives the leaf's arrays with a `BLOB_DESCRIPTOR` in the place of each blob. */
export async function blobV2Page(
  { file, path }: Leaf,
  descriptors: Page,
  numRows: number,
  signal?: AbortSignal,
): Promise<Page> {
  const depth = path.length - 1;

  async function withBlobs(data: Data, levels: number): Promise<Data> {
    if (levels > 0) return withParts(data, { children: [await withBlobs(data.children[0], levels - 1)] });
    const places = await Promise.all(Array.from({ length: data.length }, (_, i) => placeOf(file, data, i, signal)));
    return withValidity(await readBlobs(new Binary(), places, signal), validityOf(data));
  }

  const sample = await descriptors.read(rangeAt(0, Math.min(numRows, SAMPLE_ROWS)), Infinity);
  return {
    // Above the gap, so that no unwanted row is read along: its blob may be huge, or external.
    rowBytes: Math.max(GAP_BYTES + 1, blobBytes(sample, depth)(sample.length) / Math.max(sample.length, 1)),
    async read(rows, maxBytes) {
      const data = await descriptors.read(rows, Infinity);
      const count = rowsWithin(data.length, maxBytes, blobBytes(data, depth));
      return withBlobs(count < data.length ? copyRows(data, 0, count) : data, depth);
    },
  };
}

/** Gives the size of the blobs in the first so many rows, whose descriptors lie `depth` levels down. */
function blobBytes(data: Data, depth: number): (rows: number) => number {
  if (depth > 0) {
    const inner = blobBytes(data.children[0], depth - 1);
    return (rows) => inner(data.valueOffsets?.[rows] ?? rows);
  }
  const ends = new Float64Array(data.length + 1);
  for (let i = 0; i < data.length; i++)
    ends[i + 1] = ends[i] + (isValidAt(data, i) ? Number(data.children[2].values[i]) : 0);
  return (rows) => ends[rows];
}

async function placeOf(file: LanceFile, descriptors: Data, i: number, signal?: AbortSignal): Promise<BlobPlace> {
  if (!isValidAt(descriptors, i)) return { reader: file.reader, ...rangeAt(0, 0) };
  const [kind, position, size, id] = descriptors.children.slice(0, 4).map(({ values }) => Number(values[i]));
  const { values, valueOffsets } = descriptors.children[4];
  const uri = utf8.decode(values.subarray(valueOffsets[i], valueOffsets[i + 1]));
  return { reader: await holderOf(file, kind, id, uri, signal), ...rangeAt(position, size) };
}

async function holderOf(
  file: LanceFile,
  kind: number,
  id: number,
  uri: string,
  signal?: AbortSignal,
): Promise<SourceReader> {
  switch (kind) {
    case BlobKind.inline:
      return file.reader;
    case BlobKind.packed:
    case BlobKind.dedicated: {
      const { folder, path } = datasetOf(file);
      // The name is the id's 32 bits, lowest first.
      const name = [...id.toString(2).padStart(32, '0')].reverse().join('');
      return folder.require(`data/${path.replace(/^.*\/|\.lance$/g, '')}/${name}.blob`, signal);
    }
    case BlobKind.managed: {
      // Its base is a path on the writer's machine. The name is unique, so a file of that name here is the one.
      const reader = MANAGED_PATH.test(uri) && (await datasetOf(file).folder.find(uri, signal));
      if (!reader) throw outside(uri);
      return reader;
    }
    case BlobKind.external:
      throw outside(uri);
    default:
      throw unsupported(`Marquetry cannot read Lance blobs of kind ${kind}`);
  }
}

function datasetOf({ dataset }: LanceFile): NonNullable<LanceFile['dataset']> {
  if (!dataset) throw unsupported("a blob lies in another file of this file's dataset", "Open the dataset's folder.");
  return dataset;
}

/** A query may hold a signature, so it is not shown. */
const outside = (uri: string): Error =>
  unsupported(
    `a blob lies outside the dataset's folder, at \`${uri.split('?')[0]}\`, and Marquetry does not fetch it`,
    'The other columns can still be read.',
  );
