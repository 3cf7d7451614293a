// A 2.0 page is close to an Arrow array: each of its buffers is read from the first wanted row to the last.

import { Bool, type Data, DataType, Uint8, Uint64 } from 'apache-arrow';
import { newBitmap, sliceBits, validityOf } from '../../../arrow/bitmap.ts';
import { entryType, isBytes } from '../../../arrow/fields.ts';
import { nullsOf } from '../../../arrow/nulls.ts';
import { corrupt } from '../../../errors.ts';
import { type Range, totalLength } from '../../../io/ranges.ts';
import { checkSize, MAX_PAGE_BYTES } from '../../../limits.ts';
import { arrayOf, fixedBytes, slotBytes, withValidity } from '../arrays.ts';
import { lengthOf, rangeAt, readBuffer } from '../bytes.ts';
import { type Context, type Page, rowsWithin } from '../column.ts';
import { decompress, type Scheme } from '../decode/decompress.ts';
import { asColumnType, indexType, PageDictionary } from '../decode/dictionary.ts';
import { expandFsst } from '../decode/fsst.ts';
import { misfit, splitRows, toArrow } from '../decode/values.ts';
import { Workspace } from '../decode/workspace.ts';
import type { StoredPage } from '../file.ts';
import { type ArrayEncoding, type Ends, earlyStrings } from './encoding.ts';

/** Rows of lists or strings. Their offsets start at 0, which stands for `base` in the page. */
export interface Spans {
  readonly base: number;
  readonly offsets: Int32Array;
  readonly validity?: Uint8Array;
}

export class ArrayPage {
  readonly #context: Context;
  readonly #stored: StoredPage;
  /** A compressed buffer can only be read whole. */
  readonly #inflated = new Map<number, Promise<Uint8Array>>();

  constructor(context: Context, stored: StoredPage) {
    this.#context = context;
    this.#stored = stored;
  }

  async open(encoding: ArrayEncoding, type: DataType): Promise<Page> {
    if (encoding.kind !== 'dictionary') {
      const { buffers, rows } = this.#stored;
      return {
        rowBytes: Math.max(totalLength(buffers) / lengthOf(rows), slotBytes(type)),
        read: async (wanted, maxBytes) =>
          asColumnType(type, await this.#read(encoding, entryType(type), wanted, maxBytes)),
      };
    }
    const entries = await this.#read(encoding.entries, entryType(type), rangeAt(0, encoding.count));
    const dictionary = new PageDictionary(this.#context.wasm, type, entries);
    const flat = encoding.inner.kind === 'nullable' ? encoding.inner.inner : encoding.inner;
    if (flat.kind !== 'flat' && flat.kind !== 'all null') throw misfit();
    const indices = indexType(flat.kind === 'flat' ? flat.bits : 8);
    // Where Lance chose the dictionary itself, index 0 is the null.
    const first = DataType.isDictionary(type) ? 0 : 1;
    return {
      rowBytes: dictionary.longest,
      read: async (wanted) => dictionary.lookUp(await this.#read(encoding.inner, indices, wanted), first),
    };
  }

  async readSpans({ ends, nullAdjustment }: Ends, rows: Range): Promise<Spans> {
    const before = Math.min(rows.start, 1);
    const { values } = await this.#read(ends, new Uint64(), { start: rows.start - before, end: rows.end });
    const words = new Uint32Array(values.buffer);
    const storedAt = (i: number): number => words[2 * i] + words[2 * i + 1] * 2 ** 32;
    const base = before > 0 ? storedAt(0) % nullAdjustment : 0;
    const count = lengthOf(rows);
    const [offsets, validity] = [new Int32Array(count + 1), newBitmap(count).fill(255)];
    let hasNull = false;
    for (let row = 0; row < count; row++) {
      let end = storedAt(row + before);
      if (end >= nullAdjustment) {
        end -= nullAdjustment;
        validity[row >>> 3] &= ~(1 << (row & 7));
        hasNull = true;
      }
      offsets[row + 1] = end - base;
      if (offsets[row + 1] !== end - base || end - base < offsets[row]) throw corrupt('the offsets are malformed');
    }
    return { base, offsets, validity: hasNull ? validity : undefined };
  }

  async #read(encoding: ArrayEncoding, type: DataType, rows: Range, maxBytes = Infinity): Promise<Data> {
    const count = lengthOf(rows);
    checkSize('the decoded data', count * slotBytes(type), MAX_PAGE_BYTES);
    switch (encoding.kind) {
      case 'all null':
        return nullsOf(type, count);
      case 'struct':
        if (!DataType.isStruct(type) || type.children.length > 0) throw misfit();
        return arrayOf(type, count, {});
      case 'flat':
        return arrayOf(type, count, { values: await this.#readFlat(encoding, type, rows) });
      case 'nullable': {
        const [validity, data] = await Promise.all([
          this.#read(encoding.validity, new Bool(), rows),
          this.#read(encoding.inner, type, rows),
        ]);
        return withValidity(data, validity.values);
      }
      case 'vector': {
        if (!DataType.isFixedSizeList(type) || type.listSize !== encoding.items) throw misfit();
        const items = rangeAt(rows.start * type.listSize, count * type.listSize);
        return arrayOf(type, count, { children: [await this.#read(encoding.inner, type.valueType, items)] });
      }
      case 'variable': {
        if (!isBytes(type)) throw misfit();
        const spans = await this.readSpans(encoding, rows);
        const length = count && rowsWithin(count, maxBytes, (row) => spans.offsets[row]);
        const { values } = await this.#read(encoding.inner, new Uint8(), rangeAt(spans.base, spans.offsets[length]));
        return arrayOf(type, length, { ...firstSpans(spans, length), values });
      }
      case 'FSST': {
        if (!isBytes(type)) throw misfit();
        const codes = await this.#read(encoding.inner, type, rows, maxBytes);
        return new Workspace(this.#context.wasm).use((space) => {
          const [address, offsets] = [codes.values, codes.valueOffsets].map((part) => space.load(part).address);
          const values = expandFsst(space, encoding.table, { kind: 'variable', address, offsets }, codes.length);
          return toArrow(space, type, values, 0, codes.length, validityOf(codes));
        });
      }
      case 'packed struct':
        return this.#readPacked(encoding.buffer, type, rows);
      case 'list':
        throw isBytes(type) ? earlyStrings() : misfit();
      default:
        throw misfit();
    }
  }

  async #readFlat(flat: Extract<ArrayEncoding, { kind: 'flat' }>, type: DataType, rows: Range): Promise<Uint8Array> {
    const { bits, buffer, scheme } = flat;
    if (type.children || bits !== (DataType.isBool(type) ? 1 : 8 * (fixedBytes(type) ?? NaN))) throw misfit();
    const place = { start: Math.floor((rows.start * bits) / 8), end: Math.ceil((rows.end * bits) / 8) };
    const bytes = await this.#bytes(buffer, place, scheme);
    return bits === 1 ? sliceBits(bytes, rows.start % 8, lengthOf(rows)) : new Uint8Array(bytes);
  }

  async #readPacked(buffer: number, type: DataType, rows: Range): Promise<Data> {
    if (!DataType.isStruct(type)) throw misfit();
    const sizes = type.children.map((child) => fixedBytes(child.type) ?? NaN);
    const size = sizes.reduce((sum, fieldSize) => sum + fieldSize, 0);
    if (totalLength(this.#stored.buffers.slice(buffer, buffer + 1)) !== size * lengthOf(this.#stored.rows))
      throw misfit();
    const count = lengthOf(rows);
    const bytes = await this.#bytes(buffer, rangeAt(rows.start * size, count * size));
    return new Workspace(this.#context.wasm).use((space) => {
      const fields = splitRows(space, { kind: 'fixed', address: space.load(bytes).address, size }, sizes, count);
      return toArrow(space, type, fields, 0, count);
    });
  }

  async #bytes(buffer: number, place: Range, scheme?: Scheme): Promise<Uint8Array> {
    const { wasm, reader, signal } = this.#context;
    const stored = this.#stored.buffers[buffer];
    if (!scheme) return readBuffer(reader, signal, stored, place);
    const inflating =
      this.#inflated.get(buffer) ??
      readBuffer(reader, signal, stored).then((bytes) =>
        new Workspace(wasm).use((space) => {
          const out = space.growing();
          decompress(space, scheme, space.load(bytes), out);
          return wasm.copyOut(out.address, out.length);
        }),
      );
    this.#inflated.set(buffer, inflating);
    const bytes = await inflating;
    if (place.end > bytes.length) throw corrupt(`the ${scheme} data ends early`);
    return bytes.subarray(place.start, place.end);
  }
}

export const firstSpans = ({ offsets, validity }: Spans, count: number): Omit<Spans, 'base'> => ({
  offsets: offsets.subarray(0, count + 1),
  validity,
});
