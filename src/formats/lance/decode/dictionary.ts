import { type Data, DataType, Int, Vector } from 'apache-arrow';
import { getBit, newBitmap, validityOf } from '../../../arrow/bitmap.ts';
import { isBytes } from '../../../arrow/fields.ts';
import { NULL_RUN } from '../../../arrow/runs.ts';
import { take } from '../../../arrow/take.ts';
import { allIndices } from '../../../arrow/take-indices.ts';
import { corrupt } from '../../../errors.ts';
import { arrayOf, bytesOf, slotBytes } from '../arrays.ts';
import type { LanceWasm } from '../kernels.ts';
import { wordSize } from './encoding.ts';
import { toArrow } from './values.ts';
import { Workspace } from './workspace.ts';

export const indexType = (bits: number): DataType => new Int(false, (8 * wordSize(bits)) as Int['bitWidth']);

/** The distinct values of one page. */
export class PageDictionary {
  /** The most bytes that one value comes to. */
  readonly longest: number;
  readonly #wasm: LanceWasm;
  readonly #type: DataType;
  readonly #entries: Data;
  readonly #vector: Vector;

  /** `type` is the column's. If that is no dictionary, look-ups give the values themselves. */
  constructor(wasm: LanceWasm, type: DataType, entries: Data) {
    this.#wasm = wasm;
    this.#type = type;
    this.#entries = entries;
    this.#vector = new Vector([entries]);
    this.longest = slotBytes(type);
    if (isBytes(type)) {
      this.longest += new Workspace(wasm).use((space) =>
        wasm.kernels.longestLength(space.load(entries.valueOffsets).address, entries.length),
      );
    }
  }

  /** The values of unsigned `indices`, in which `first` stands for the first entry and anything less for a null. */
  lookUp(indices: Data, first = 0): Data {
    const [type, entries, count] = [this.#type, this.#entries, indices.length];
    const { rows, validity } = checkIndices(indices, first, entries);
    if (DataType.isDictionary(type)) {
      const values = validity ? rows.map((row) => Math.max(row, 0)) : rows;
      return arrayOf(type, count, { validity, values, dictionary: this.#vector });
    }
    // For a few rows, copying the entries into wasm would cost more than it saves.
    if (type.children || DataType.isBool(type) || DataType.isNull(type) || bytesOf(entries) > 64 * count)
      return take(entries, rows);
    return new Workspace(this.#wasm).use((space) => this.#expand(space, rows, validity));
  }

  #expand(space: Workspace, rows: Int32Array, validity: Uint8Array | undefined): Data {
    const { kernels } = this.#wasm;
    const { values, valueOffsets } = this.#entries;
    const count = rows.length;
    const indices = space.load(rows).address;
    const size = slotBytes(this.#type);
    // A null's index is -1, which finds the blank entry that is put before the first.
    const withBlank = ({ buffer, byteOffset, byteLength }: ArrayBufferView): number => {
      const address = space.zeros(size + byteLength) + size;
      this.#wasm.bytes.set(new Uint8Array(buffer, byteOffset, byteLength), address);
      return address;
    };
    if (!valueOffsets) {
      const address = space.reserve(count * size);
      kernels.gatherValues(indices, count, withBlank(values), size, address);
      return toArrow(space, this.#type, { kind: 'fixed', address, size }, 0, count, validity);
    }
    let bytes = 0;
    for (const row of rows) if (row !== NULL_RUN) bytes += valueOffsets[row + 1] - valueOffsets[row];
    const [offsets, address] = [space.zeros(4 * (count + 1)), space.reserve(bytes)];
    kernels.gatherStrings(indices, count, withBlank(valueOffsets), space.load(values).address, offsets, address, bytes);
    return toArrow(space, this.#type, { kind: 'variable', address, offsets }, 0, count, validity);
  }
}

/** The entry of each row, or `NULL_RUN` where the row or its entry is null. */
function checkIndices(indices: Data, first: number, entries: Data): { rows: Int32Array; validity?: Uint8Array } {
  const { length, values } = indices;
  const [present, entryPresent] = [validityOf(indices), validityOf(entries)];
  const isWide = values.BYTES_PER_ELEMENT === 8;
  const words = isWide ? new Uint32Array(values.buffer, values.byteOffset, 2 * length) : values;
  const [rows, validity] = [new Int32Array(length), newBitmap(length).fill(255)];
  let hasNull = false;
  for (let i = 0; i < length; i++) {
    const entry = (isWide ? words[2 * i] + words[2 * i + 1] * 2 ** 32 : words[i]) - first;
    const isNull = entry < 0 || (present !== undefined && !getBit(present, i));
    if (!isNull && entry >= entries.length) throw corrupt(`the dictionary has no entry ${entry}`);
    if (isNull || (entryPresent !== undefined && !getBit(entryPresent, entry))) {
      rows[i] = NULL_RUN;
      validity[i >>> 3] &= ~(1 << (i & 7));
      hasNull = true;
    } else {
      rows[i] = entry;
    }
  }
  return { rows, validity: hasNull ? validity : undefined };
}

/** Plain values as an array of `type`, which may be a dictionary although this page has none. */
export function asColumnType(type: DataType, values: Data): Data {
  if (!DataType.isDictionary(type)) return values;
  const validity = validityOf(values)?.slice();
  return arrayOf(type, values.length, {
    validity,
    values: allIndices(values.length),
    dictionary: new Vector([values]),
  });
}
