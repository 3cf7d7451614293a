// The files of a ZIP archive as readers. https://pkware.cachefly.net/webdocs/casestudies/APPNOTE.TXT

import { type FileEntry, Reader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { corrupt, DataError, overLimit, unsupported } from '../../errors.ts';
import { CSV_NAME, JSON_LINES_NAME } from '../../formats/text/signature.ts';
import { SourceReader } from '../../io/reader.ts';
import { sharedLoad } from '../../io/shared-load.ts';
import type { ByteSource } from '../../io/source.ts';
import { sizeText } from '../../values/bytes-text.ts';

const STORED = 0;
const DEFLATED = 8;
const LOCAL_HEADER = { bytes: 30, signature: 0x04034b50, nameLength: 26, extraLength: 28 } as const;
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0);

/** What is inflated into memory, of all members together. Text is streamed, and so is not counted. */
const MAX_HELD_BYTES = 512e6;
/** A text that passes both is made to waste time: real data shrinks far less. */
const MAX_TEXT = { bytes: 1e9, ratio: 200 } as const;

const UNPACK = 'Unpack the archive, and open what is in it.';

class ArchiveReader extends Reader<SourceReader> {
  readonly #archive: SourceReader;

  constructor(archive: SourceReader) {
    super(archive);
    this.#archive = archive;
    this.size = archive.size;
  }

  /** The library may ask for more than there is, and hands on the buffers that it gets. */
  override async readUint8Array(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array(await this.#archive.read(offset, Math.min(length, this.size - offset)));
  }
}

function damaged(cause: unknown): unknown {
  if (cause instanceof DataError) return cause;
  const detail = cause instanceof Error && cause.message ? ` (${cause.message})` : '';
  return corrupt(`the ZIP archive is damaged or cut short${detail}`, 'Download or write it again.');
}

export async function listMembers(archive: SourceReader, signal: AbortSignal | undefined): Promise<FileEntry[]> {
  const zip = new ZipReader(new ArchiveReader(archive), { useWebWorkers: false, checkSignature: true });
  const entries = await zip.getEntries().catch((cause) => Promise.reject(damaged(cause)));
  signal?.throwIfAborted();
  return entries.filter((entry): entry is FileEntry => !entry.directory);
}

/** The member's bytes as the archive has them. */
function rawSource(archive: SourceReader, name: string, { offset, compressedSize }: FileEntry): ByteSource {
  const start = sharedLoad(async () => {
    const header = new DataView(new Uint8Array(await archive.read(offset, LOCAL_HEADER.bytes)).buffer);
    if (header.getUint32(0, true) !== LOCAL_HEADER.signature) throw damaged(undefined);
    const lengths = header.getUint16(LOCAL_HEADER.nameLength, true) + header.getUint16(LOCAL_HEADER.extraLength, true);
    return offset + LOCAL_HEADER.bytes + lengths;
  });
  return {
    name,
    size: compressedSize,
    read: async (at, length, signal) => archive.read((await start()) + at, length, signal),
  };
}

/** Between a header and a trailer, deflated data is gzip, which the readers of text stream and seek in. */
function asGzip(raw: ByteSource, { signature = 0, uncompressedSize }: FileEntry): ByteSource {
  const trailer = new Uint8Array(Uint32Array.of(signature, uncompressedSize % 2 ** 32).buffer);
  return {
    name: raw.name,
    size: GZIP_HEADER.length + raw.size + trailer.length,
    async read(offset, length, signal) {
      const [start, end] = [offset, offset + length].map((at) => at - GZIP_HEADER.length);
      const [from, to] = [start, end].map((at) => Math.min(Math.max(at, 0), raw.size));
      const before = GZIP_HEADER.subarray(offset, offset + length);
      const bytes = new Uint8Array(length);
      bytes.set(before);
      bytes.set(await raw.read(from, to - from, signal), before.length);
      bytes.set(
        trailer.subarray(Math.max(0, start - raw.size), Math.max(0, end - raw.size)),
        before.length + to - from,
      );
      return bytes;
    },
  };
}

function inflatedSource(name: string, member: FileEntry): ByteSource {
  const inflated = sharedLoad(() =>
    member.getData(new Uint8ArrayWriter()).catch((cause) => Promise.reject(damaged(cause))),
  );
  return { name, size: member.uncompressedSize, read: async (at, length) => (await inflated()).slice(at, at + length) };
}

const isStreamed = ({ filename }: FileEntry): boolean =>
  (CSV_NAME.test(filename) || JSON_LINES_NAME.test(filename) || /\.(json|txt)$/i.test(filename)) &&
  !/\.(gz|zstd?)$/i.test(filename);

function checkMember(member: FileEntry, heldBytes: number): void {
  const { filename, encrypted, compressionMethod, uncompressedSize: size, compressedSize } = member;
  if (encrypted) throw unsupported(`\`${filename}\` is encrypted`, UNPACK);
  if (compressionMethod === STORED) return;
  if (compressionMethod !== DEFLATED)
    throw unsupported(`\`${filename}\` is compressed with another method than Deflate`, UNPACK);
  const inflates = `\`${filename}\` inflates to ${sizeText(size)}`;
  if (heldBytes > MAX_HELD_BYTES)
    throw overLimit(`${inflates}, which takes the archive over the limit of ${sizeText(MAX_HELD_BYTES)}`, UNPACK);
  if (size > MAX_TEXT.bytes && size > MAX_TEXT.ratio * compressedSize)
    throw overLimit(`${inflates}, over the limit of ${MAX_TEXT.ratio} times its size in the archive`, UNPACK);
}

/** A stored member is read by range, and deflated text as a stream. Any other is inflated when it is first read. */
export function memberReaders(archive: SourceReader, members: readonly FileEntry[]): SourceReader[] {
  let heldBytes = 0;
  return members.map((member) => {
    const name = `${archive.name}/${member.filename}`;
    const isHeld = member.compressionMethod !== STORED && !isStreamed(member);
    if (isHeld) heldBytes += member.uncompressedSize;
    checkMember(member, heldBytes);
    if (isHeld) return new SourceReader(inflatedSource(name, member), archive.cost);
    const raw = rawSource(archive, name, member);
    return new SourceReader(member.compressionMethod === STORED ? raw : asGzip(raw, member), archive.cost);
  });
}
