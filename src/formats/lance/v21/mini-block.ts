// A mini-block page is a run of small chunks, each with its own levels and values. Only those of the rows are read.

import type { Data } from 'apache-arrow';
import { entryType } from '../../../arrow/fields.ts';
import { corrupt } from '../../../errors.ts';
import { firstPassing, type Range } from '../../../io/ranges.ts';
import type { WasmBytes } from '../../../kernels/block.ts';
import { checkSize, MAX_PAGE_BYTES } from '../../../limits.ts';
import { slotBytes } from '../arrays.ts';
import { lengthOf, readBuffer, uintAt } from '../bytes.ts';
import type { Context, Page } from '../column.ts';
import { chunkDecoder, decodeBuffer, part } from '../decode/chunks.ts';
import { asColumnType, indexType, PageDictionary } from '../decode/dictionary.ts';
import { expansionOf } from '../decode/encoding.ts';
import { expectKind, misfit, toArrow, type Values } from '../decode/values.ts';
import { Workspace } from '../decode/workspace.ts';
import type { StoredPage } from '../file.ts';
import { assemble, countSlots, disagreement, type Levels } from './assemble.ts';
import { type ChunkTable, parseChunkTable } from './chunk-table.ts';
import { type Layer, rowLevel } from './layers.ts';
import type { MiniBlock } from './layout.ts';

export async function openMiniBlock(
  { wasm, reader, signal }: Context,
  { rows, buffers }: StoredPage,
  layout: MiniBlock,
  layers: readonly Layer[],
): Promise<Page> {
  const { type } = layers[0];
  const hasLists = rowLevel(layers) > 0;
  const [sizes, entries, index] = await Promise.all([
    readBuffer(reader, signal, buffers[0]),
    layout.dictionary && readBuffer(reader, signal, buffers[2]),
    hasLists ? readBuffer(reader, signal, buffers[layout.dictionary ? 3 : 2]) : undefined,
  ]);
  const table = parseChunkTable(layout, sizes, index);
  const numRows = lengthOf(rows);
  if (table.rowsEnded[table.count] !== numRows) throw corrupt("the chunks do not match the page's rows");
  const dictionary = new Workspace(wasm).use((space) => {
    if (!layout.dictionary || !entries) return undefined;
    const { encoding, count } = layout.dictionary;
    if (encoding.kind === 'all null') checkSize('the dictionary', count * slotBytes(entryType(type)), entries.length);
    const values = decodeBuffer(space, encoding, entries, count);
    return new PageDictionary(wasm, type, toArrow(space, entryType(type), values, 0, count));
  });

  const leafArray = (space: Workspace, values: Values, start: number, count: number, validity?: Uint8Array): Data => {
    if (!dictionary) return asColumnType(type, toArrow(space, entryType(type), values, start, count, validity));
    const indices = indexType(8 * expectKind(values, 'fixed').size);
    return dictionary.lookUp(toArrow(space, indices, values, start, count, validity));
  };
  const storedBytes = table.bytes[table.count] * expansionOf(layout.values);
  return {
    rowBytes: Math.max(storedBytes, layout.slots * (dictionary?.longest ?? slotBytes(type))) / numRows,
    grain: Math.floor(numRows / table.count),
    async read(wanted) {
      const first = firstPassing(table.count, (chunk) => table.rowsStarted[chunk + 1] > wanted.start);
      const end = firstPassing(table.count, (chunk) => table.rowsEnded[chunk] >= wanted.end);
      const bytes = await readBuffer(reader, signal, buffers[1], { start: table.bytes[first], end: table.bytes[end] });
      const slots = table.slots[end] - table.slots[first];
      checkSize('the decoded data', slots * slotBytes(type), MAX_PAGE_BYTES);
      return new Workspace(wasm).use((space) => {
        const { levels, values } = decodeChunks(space, layout, table, { start: first, end }, space.load(bytes));
        if (countSlots(space, layers, levels) !== slots) throw disagreement();
        const [before, own] = cutRows(space, layers, levels, wanted.start - table.rowsStarted[first], lengthOf(wanted));
        const start = countSlots(space, layers, before);
        return assemble(space, layers, own, lengthOf(wanted), (count, validity) =>
          leafArray(space, values, start, count, validity),
        );
      });
    },
  };
}

const padded = (size: number): number => Math.ceil(size / 8) * 8;

function decodeChunks(
  space: Workspace,
  layout: MiniBlock,
  table: ChunkTable,
  chunks: Range,
  bytes: WasmBytes,
): { levels: Levels; values: Values } {
  const [rep, def] = [layout.rep, layout.def].map((encoding) => encoding && chunkDecoder(space, encoding));
  const levelDecoders = [rep, def].filter((decoder) => decoder !== undefined);
  const values = chunkDecoder(space, layout.values);
  let count = 0;
  for (let i = chunks.start; i < chunks.end; i++) {
    const chunk = part(bytes, table.bytes[i] - table.bytes[chunks.start], table.bytes[i + 1] - table.bytes[i]);
    const slots = table.slots[i + 1] - table.slots[i];
    const { entries, buffers } = splitChunk(space, chunk, levelDecoders.length, layout);
    for (const [at, decoder] of levelDecoders.entries()) decoder.add([buffers[at]], entries);
    values.add(buffers.slice(levelDecoders.length), slots);
    count += levelDecoders.length > 0 ? entries : slots;
  }
  const levels = { rep: rep && levelsAt(rep.finish(count)), def: def && levelsAt(def.finish(count)), count };
  return { levels, values: values.finish(table.slots[chunks.end] - table.slots[chunks.start]) };
}

export function levelsAt(values: Values): number {
  const { address, size } = expectKind(values, 'fixed');
  if (size !== 2) throw misfit();
  return address;
}

/** A chunk starts with its count of levels and the size of each buffer. */
function splitChunk(
  { wasm }: Workspace,
  chunk: WasmBytes,
  levelBuffers: number,
  { valueBuffers, wordSize }: MiniBlock,
): { entries: number; buffers: WasmBytes[] } {
  const header = part(chunk, 0, padded(2 + 2 * levelBuffers + wordSize * valueBuffers));
  const buffers: WasmBytes[] = [];
  for (let i = 0, at = header.address + 2, start = header.length; i < levelBuffers + valueBuffers; i++) {
    const size = i < levelBuffers ? 2 : wordSize;
    buffers.push(part(chunk, start, uintAt(wasm.bytes, at, size)));
    at += size;
    start += padded(buffers[i].length);
  }
  return { entries: uintAt(wasm.bytes, header.address, 2), buffers };
}

/** The entries before row `first`, and those of `rows` rows from there. */
function cutRows(space: Workspace, layers: readonly Layer[], levels: Levels, first: number, rows: number): Levels[] {
  const { rep, def, count } = levels;
  const level = rowLevel(layers);
  const [start, end] = [first, first + rows].map((row) =>
    rep === undefined || level === 0 ? Math.min(row, count) : space.wasm.kernels.findRow(rep, count, level, row),
  );
  return [
    { rep, def, count: start },
    { rep: rep && rep + 2 * start, def: def && def + 2 * start, count: end - start },
  ];
}
