// https://avro.apache.org/docs/1.12.0/specification/#object-container-files

import { corrupt, unsupported } from '../../../errors.ts';
import { loadParquetWasm, type ParquetWasm } from '../../../formats/parquet/kernels.ts';
import { compareBytes } from '../../../io/compare-bytes.ts';
import { crc32Of, decompressWhole } from '../../../kernels/whole.ts';
import { checkSize, MAX_FOOTER_BYTES } from '../../../limits.ts';
import { decodeText } from '../../../values/bytes-text.ts';
import { parseJson } from '../../lake/json.ts';
import { Cursor, decoderOf } from './decode.ts';

const MAGIC = 'Obj\x01';
const SYNC_BYTES = 16;

export interface AvroRecord {
  readonly value: unknown;
  /** Decodes it again, for a caller that would rather keep its bytes than all its objects. */
  again(): unknown;
}

export interface AvroFile {
  readonly metadata: ReadonlyMap<string, string>;
  readonly schema: unknown;
  readonly records: Iterable<AvroRecord>;
}

const CODECS = new Map<string, (wasm: ParquetWasm, block: Uint8Array) => Uint8Array>([
  ['null', (_, block) => block],
  ['deflate', (wasm, block) => decompressWhole(wasm, wasm.kernels.deflate, block, 'the deflate data')],
  ['zstandard', (wasm, block) => decompressWhole(wasm, wasm.kernels.zstd, block, 'the Zstandard data')],
  ['snappy', unsnappy],
]);

/** A block ends with the CRC-32 of its content. */
function unsnappy(wasm: ParquetWasm, block: Uint8Array): Uint8Array {
  const cursor = new Cursor(block);
  const bytes = decompressWhole(
    wasm,
    wasm.kernels.snappy,
    cursor.take(Math.max(0, block.length - 4)),
    'the Snappy data',
  );
  if (crc32Of(wasm, bytes) !== cursor.view(4).getInt32(0)) throw corrupt('the Snappy data does not match its checksum');
  return bytes;
}

export async function parseAvro(bytes: Uint8Array): Promise<AvroFile> {
  if (decodeText(bytes.subarray(0, MAGIC.length)) !== MAGIC) throw corrupt('the file is not Avro, or is encrypted');
  const file = new Cursor(bytes, MAGIC.length);
  const metadata = new Map(file.items(() => [decodeText(file.sized()), decodeText(file.sized())]));
  const sync = file.take(SYNC_BYTES);
  const schema = parseJson(metadata.get('avro.schema') ?? '', 'the Avro schema');
  const decode = decoderOf(schema);
  const codec = metadata.get('avro.codec') ?? 'null';
  const decompress = CODECS.get(codec);
  if (!decompress) throw unsupported(`the file has the Avro codec \`${codec}\`, which Marquetry lacks`);
  const wasm = await loadParquetWasm();
  const recordAt = (block: Uint8Array, at: number) => (): unknown => decode(new Cursor(block, at));

  const records = function* (): Generator<AvroRecord> {
    for (let total = 0; file.left > 0; ) {
      const [count, stored] = [file.size(), file.sized()];
      if (compareBytes(file.take(SYNC_BYTES), sync) !== 0) throw corrupt('an Avro block does not end with its marker');
      const block = new Cursor(decompress(wasm, stored));
      total += block.left;
      checkSize('the Avro data', total, MAX_FOOTER_BYTES);
      for (let i = 0; i < count; i++) yield { again: recordAt(block.bytes, block.at), value: block.advancing(decode) };
      if (block.left > 0) throw corrupt('an Avro block holds more than its records');
    }
  };
  return { metadata, schema, records: records() };
}
