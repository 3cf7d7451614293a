import { DataError } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';
import { isGzip, isJson, SIGNATURE_BYTES } from '../jsonl/signature.ts';

export type Format = 'parquet' | 'lance' | 'ipc' | 'jsonl';

/** A file's first and last bytes, one character for each. */
interface Ends {
  readonly head: string;
  readonly tail: string;
}

const TAIL_BYTES = 8;

const KNOWN_FORMATS = 'Parquet, Lance, Arrow IPC or JSON Lines';
const CONVERT = `which Marquetry cannot read. Convert it to ${KNOWN_FORMATS}.`;

/** Before Arrow 0.15 a stream had no marker: it starts with a message's length, then a FlatBuffers table. */
function isOldArrowStream(head: string): boolean {
  if (head.length < 64) return false;
  const view = new DataView(Uint8Array.from(head, (character) => character.charCodeAt(0)).buffer);
  const [length, root] = [view.getInt32(0, true), view.getInt32(4, true)];
  if (length % 4 !== 0 || root < 8 || root > 40 || length <= root) return false;
  const vtable = root - view.getInt32(4 + root, true);
  // A Message has from three to five fields that can be set, and the second is 1 for a schema.
  if (vtable < 4 || vtable >= root || ![10, 12, 14].includes(view.getUint16(4 + vtable, true))) return false;
  return head[4 + root + view.getUint16(4 + vtable + 6, true)] === '\x01';
}

/** Lance is marked only at its end, but pads its buffers to 64 bytes with the letter H. */
const isPaddedAsLance = (head: string): boolean => head.includes('\0') && /^(.{64})*.{56}H{8}/s.test(head);

const FORMATS: readonly [Format, (ends: Ends) => boolean][] = [
  ['parquet', ({ head }) => /^PAR[1E]/.test(head)],
  ['lance', ({ tail }) => tail.endsWith('LANC')],
  ['ipc', ({ head }) => /^(ARROW1|\xff{4})/.test(head) || isOldArrowStream(head)],
  ['jsonl', ({ head }) => isJson(head) || isGzip(head)],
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
  [/^(\(\xb5\/\xfd|BZh[1-9]|\xfd7zXZ)/, 'this is a compressed archive. Unpack it, and open the file inside.'],
  [
    /^FEA1/,
    'this is Feather version 1, which is not Arrow IPC. Write it again as version 2, the default in pyarrow and R.',
  ],
  [/^(\xff\xfe|\xfe\xff|[[{]\0.\0|\0[[{]\0)/s, 'this is UTF-16 text. If it is JSON, save it again as UTF-8.'],
  [/^ORC/, `this is an ORC file, ${CONVERT}`],
  [/^Obj[^ -~]/, `this is an Avro file, ${CONVERT}`],
  [/^SQLite format 3/, 'this is an SQLite database. Export a table from it as Parquet.'],
  [/^.{8}DUCK/s, 'this is a DuckDB database. Export a table from it as Parquet.'],
  [/^[^\0\n]*[,;\t][^\0\n]*\n[^\0]*$/, `this looks like CSV text, ${CONVERT}`],
];

/** Tells the format from the bytes, or throws an error that says what the file is instead. */
export async function recognize(reader: SourceReader, signal?: AbortSignal): Promise<Format> {
  const { size, cost } = reader;
  // Where bytes are cheap, this read brings most footers into the cache.
  const tailBytes = Math.min(size, Math.max(TAIL_BYTES, cost.gap / 4));
  const [first, last] = await Promise.all([
    reader.read(0, Math.min(size, SIGNATURE_BYTES), signal),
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
  if (!accident && (isPaddedAsLance(ends.head) || reader.name.endsWith('.lance'))) {
    throw new DataError(
      'corrupt',
      'this looks like a Lance file but has no footer, so it is cut short. Download or write it again.',
    );
  }
  throw new DataError(
    'not-recognized',
    accident ?? `this is not a ${KNOWN_FORMATS} file. Check that it is the file you meant.`,
  );
}
