// A constant page has one value for all rows, or none if all are null. Levels may still say which rows have it.

import { type Data, DataType } from 'apache-arrow';
import { newBitmap } from '../../../arrow/bitmap.ts';
import { entryType, isBytes } from '../../../arrow/fields.ts';
import { nullsOf } from '../../../arrow/nulls.ts';
import type { Range } from '../../../io/ranges.ts';
import { checkSize, MAX_PAGE_BYTES } from '../../../limits.ts';
import { arrayOf, slotBytes, withValidity } from '../arrays.ts';
import { lengthOf, readBuffer, uintAt } from '../bytes.ts';
import type { Context, Page } from '../column.ts';
import { decodeBuffer } from '../decode/chunks.ts';
import { indexType, PageDictionary } from '../decode/dictionary.ts';
import { misfit, toArrow } from '../decode/values.ts';
import { Workspace } from '../decode/workspace.ts';
import type { StoredPage } from '../file.ts';
import { assemble, disagreement } from './assemble.ts';
import { type Layer, rowLevel } from './layers.ts';
import type { Constant } from './layout.ts';
import { levelsAt } from './mini-block.ts';

export async function openConstant(
  { wasm, reader, signal }: Context,
  page: StoredPage,
  layout: Constant,
  layers: readonly Layer[],
): Promise<Page> {
  const { type } = layers[0];
  const numRows = lengthOf(page.rows);
  const buffers = await Promise.all(page.buffers.map((buffer) => readBuffer(reader, signal, buffer)));
  const framedValue = buffers.length % 2 === 1 ? buffers.shift() : undefined;
  const parts = framedValue ? splitValue(framedValue) : layout.value && [layout.value];
  const [value, [rep, def]] = new Workspace(wasm).use((space) => [
    parts && new PageDictionary(wasm, type, valueArray(space, entryType(type), parts)),
    layout.levels.map((levels, i) => decodeLevels(space, levels, buffers[i])),
  ]);
  const count = rep?.length ?? numRows;
  if (def && def.length !== count) throw disagreement();
  const starts = rep && rowStarts(rep, rowLevel(layers), numRows);

  function leafArray(length: number, validity: Uint8Array | undefined): Data {
    checkSize('the decoded data', length * (value?.longest ?? slotBytes(type)), MAX_PAGE_BYTES);
    if (value) return value.lookUp(arrayOf(indexType(8), length, { validity, values: new Uint8Array(length) }));
    // A struct without fields has no value to store, even where it is not null.
    const isEmptyStruct = DataType.isStruct(type) && type.children.length === 0;
    return withValidity(nullsOf(type, length), isEmptyStruct ? validity : newBitmap(length));
  }

  return {
    rowBytes: (count * (value?.longest ?? slotBytes(type))) / numRows,
    async read(wanted: Range) {
      const [start, end] = starts ? [starts[wanted.start], starts[wanted.end]] : [wanted.start, wanted.end];
      return new Workspace(wasm).use((space) => {
        const load = (levels?: Uint16Array): number | undefined =>
          levels && space.load(levels.subarray(start, end)).address;
        const levels = { rep: load(rep), def: load(def), count: end - start };
        return assemble(space, layers, levels, lengthOf(wanted), leafArray);
      });
    },
  };
}

/** A count of buffers, the length of each, and then the Arrow buffers of an array of one value. */
function splitValue(bytes: Uint8Array): Uint8Array[] {
  const count = uintAt(bytes, 0, 4);
  if (count < 1 || count > 2) throw misfit();
  let end = 4 + 4 * count;
  return Array.from({ length: count }, (_, i) => {
    const start = end;
    end += uintAt(bytes, 4 + 4 * i, 4);
    if (end > bytes.length) throw misfit();
    return bytes.subarray(start, end);
  });
}

function valueArray(space: Workspace, type: DataType, [first, text]: Uint8Array[]): Data {
  if (!isBytes(type))
    return toArrow(space, type, { kind: 'fixed', address: space.load(first).address, size: first.length }, 0, 1);
  const size = first.length / 2;
  if (!text || (size !== 4 && size !== 8)) throw misfit();
  const [start, end] = [uintAt(first, 0, size), uintAt(first, size, size)];
  if (start > end || end > text.length) throw misfit();
  return arrayOf(type, 1, {
    offsets: Int32Array.of(0, end - start),
    values: new Uint8Array(text.subarray(start, end)),
  });
}

function decodeLevels(space: Workspace, stored: Constant['levels'][0], bytes?: Uint8Array): Uint16Array | undefined {
  if (!bytes?.length) return undefined;
  const count = stored.encoding ? stored.count : Math.floor(bytes.length / 2);
  const address = levelsAt(decodeBuffer(space, stored.encoding ?? { kind: 'flat', bits: 16 }, bytes, count));
  return new Uint16Array(space.wasm.copyOut(address, 2 * count).buffer);
}

/** The entry at which each row starts, and then the end. */
function rowStarts(rep: Uint16Array, level: number, numRows: number): Uint32Array {
  if (numRows > rep.length) throw disagreement();
  const starts = new Uint32Array(numRows + 1).fill(rep.length);
  let row = 0;
  for (let entry = 0; entry < rep.length; entry++) if (rep[entry] >= level) starts[row++] = entry;
  if (row !== numRows) throw disagreement();
  return starts;
}
