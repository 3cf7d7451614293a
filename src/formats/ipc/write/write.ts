// apache-arrow encodes the metadata and lays out the buffers. Its own file writer cannot be used: it refuses
// dictionaries that change, leaves out the schema message, and queues its output without bound.

import { type Data, MetadataVersion, type RecordBatch, type Schema, Vector } from 'apache-arrow';
import { FileBlock, Footer } from 'apache-arrow/ipc/metadata/file';
import { RecordBatch as BatchHeader, DictionaryBatch, Message } from 'apache-arrow/ipc/metadata/message';
import { VectorAssembler } from 'apache-arrow/visitor/vectorassembler';
import { makeSchema } from '../../../arrow/batch.ts';
import { concat } from '../../../arrow/concat.ts';
import { CONTINUATION, frameMessage } from '../../../arrow/frame-message.ts';
import { utf8 } from '../../../io/utf8.ts';
import type { NoticeOptions } from '../../notice.ts';
import { fileColumn } from './columns.ts';
import { FileDictionaries } from './dictionary.ts';

const MAGIC = 'ARROW1';

const words = (...values: number[]): Uint8Array => new Uint8Array(Int32Array.from(values).buffer);

/** Writes the Arrow IPC file form, uncompressed. */
export async function* writeIpc(
  schema: Schema,
  batches: AsyncIterable<RecordBatch>,
  { onNotice }: NoticeOptions = {},
): AsyncIterable<Uint8Array> {
  const dictionaries = new FileDictionaries();
  const columns = schema.fields.map((field) => fileColumn(field, dictionaries));
  const fields = columns.map(({ field }) => field);
  const stored = makeSchema(fields, schema.metadata);
  const batchBlocks: FileBlock[] = [];
  const dictionaryBlocks: FileBlock[] = [];
  let position = 0;

  const counted = (bytes: Uint8Array): Uint8Array => {
    position += bytes.length;
    return bytes;
  };
  const body = (arrays: Data[], length: number, wrap?: (header: BatchHeader) => DictionaryBatch): Uint8Array => {
    const { nodes, buffers, bufferRegions, byteLength } = VectorAssembler.assemble(
      arrays.map((data) => new Vector([data])),
    );
    const header = new BatchHeader(length, nodes, bufferRegions, null);
    const bytes = frameMessage(Message.from(wrap?.(header) ?? header, byteLength));
    const start = bytes.length - byteLength;
    for (const [index, view] of buffers.entries())
      bytes.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), start + bufferRegions[index].offset);
    (wrap ? dictionaryBlocks : batchBlocks).push(new FileBlock(start, byteLength, position));
    return counted(bytes);
  };

  yield counted(utf8(`${MAGIC}\0\0`));
  yield counted(frameMessage(Message.from(stored)));
  for await (const { data, numRows } of batches) {
    const arrays = columns.map((column, index) => column.encode(concat([data.children[index]])));
    for (const dictionary of dictionaries.all) {
      const unwritten = dictionary.takeUnwritten();
      if (!unwritten) continue;
      const { entries, isDelta } = unwritten;
      yield body([entries], entries.length, (header) => new DictionaryBatch(header, dictionary.type.id, isDelta));
    }
    yield body(arrays, numRows);
  }
  for (const notice of dictionaries.notices()) onNotice?.(notice);
  const footer = Footer.encode(new Footer(stored, MetadataVersion.V5, batchBlocks, dictionaryBlocks));
  const footerLength = words(footer.length);
  yield* [words(CONTINUATION, 0), footer, footerLength, utf8(MAGIC)];
}
