import { DataError } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';

export type Format = 'parquet' | 'lance' | 'ipc' | 'jsonl';

/** A file's first and last bytes, one character for each. */
interface Ends {
  readonly head: string;
  readonly tail: string;
}

const HEAD_BYTES = 512;
const TAIL_BYTES = 8;

const FORMATS: readonly [Format, (ends: Ends) => boolean][] = [
  ['parquet', ({ head }) => /^PAR[1E]/.test(head)],
  ['lance', ({ tail }) => tail.endsWith('LANC')],
  ['ipc', ({ head }) => /^(ARROW1|\xff{4})/.test(head)],
  ['jsonl', ({ head }) => /^(\xef\xbb\xbf)?\s*[[{]/.test(head)],
];

/** What people open by mistake, told by its first bytes. */
const ACCIDENTS: readonly [RegExp, string][] = [
  [/^$/, 'the file is empty. Download or write it again.'],
  [
    /^version https:\/\/git-lfs/,
    'this is a Git LFS pointer, not the data. Run `git lfs pull`, or download the file itself.',
  ],
  [
    /^(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body|!--)/i,
    'this is an HTML web page, often a login page that was saved in place of the data. Download the file again.',
  ],
  [
    /^(\xef\xbb\xbf)?\s*<(\?xml|Error>)/,
    'this is an XML document, often an error from a storage service that was saved in place of the data. Download the file again.',
  ],
  [/^PK[^ -~]{2}/, 'this is a ZIP archive or a spreadsheet. Unpack it, or save its table as Parquet.'],
  [/^(.\x8b|\(\xb5\/\xfd|BZh[1-9]|\xfd7zXZ)/s, 'this is a compressed archive. Unpack it, and open the file inside.'],
  [/^ORC/, 'this is an ORC file, which Marquetry cannot read. Convert it to Parquet.'],
  [/^Obj[^ -~]/, 'this is an Avro file, which Marquetry cannot read. Convert it to Parquet.'],
  [/^SQLite format 3/, 'this is an SQLite database. Export a table from it as Parquet.'],
  [/^.{8}DUCK/s, 'this is a DuckDB database. Export a table from it as Parquet.'],
  [/^[^\0\n]*[,;\t][^\0\n]*\n[^\0]*$/, 'this looks like CSV text, which Marquetry cannot read. Convert it to Parquet.'],
];

/** Tells the format from the bytes, or throws an error that says what the file is instead. */
export async function recognize(reader: SourceReader, signal?: AbortSignal): Promise<Format> {
  const { size, cost } = reader;
  // Where bytes are cheap, this read brings most footers into the cache.
  const tailBytes = Math.min(size, Math.max(TAIL_BYTES, cost.gap / 4));
  const [first, last] = await Promise.all([
    reader.read(0, Math.min(size, HEAD_BYTES), signal),
    reader.read(size - tailBytes, tailBytes, signal),
  ]);
  const ends = { head: String.fromCharCode(...first), tail: String.fromCharCode(...last.subarray(-TAIL_BYTES)) };
  const format = FORMATS.find(([, matches]) => matches(ends))?.[0];
  if (format) return format;
  if (ends.tail.endsWith('PAR1')) {
    throw new DataError(
      'corrupt',
      'the file ends as Parquet but does not start as it, so its beginning is damaged. Download or write it again.',
    );
  }
  const accident = ACCIDENTS.find(([pattern]) => pattern.test(ends.head))?.[1];
  throw new DataError('not-recognized', accident ?? 'this is not a Parquet file. Check that it is the file you meant.');
}
