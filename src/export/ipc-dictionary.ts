import { Data, Dictionary, Field, Int32, makeData } from 'apache-arrow';
import { getBit, validityOf } from '../arrow/bitmap.ts';
import { concat } from '../arrow/concat.ts';
import { take } from '../arrow/take.ts';
import { corrupt } from '../errors.ts';
import { base64Text } from '../values/bytes-text.ts';
import { jsonText } from '../values/json.ts';
import { valueAt } from '../values/read.ts';

/** About how much memory goes to remembering entries. Past it, an entry that comes again is written again. */
const MAX_REMEMBERED_BYTES = 16 * 2 ** 20;
const ENTRY_OVERHEAD = 64;

/** The entries that the rows of a dictionary array name, with -1 for a null. */
export function entriesOf(data: Data): Int32Array {
  const validity = validityOf(data);
  const size = data.dictionary?.length ?? 0;
  const entries = new Int32Array(data.length).fill(-1);
  for (let row = 0; row < data.length; row++) {
    if (validity && !getBit(validity, data.offset + row)) continue;
    const entry = Number(data.values[row]);
    if (!(entry >= 0 && entry < size)) throw corrupt(`the dictionary has no entry ${entry}`);
    entries[row] = entry;
  }
  return entries;
}

/** The one dictionary of a column in an Arrow file, which may grow but never be replaced. */
export class FileDictionary {
  /** Its indices have 32 bits, since the dictionaries of all batches together may outgrow fewer. */
  readonly type: Dictionary;
  readonly #field: Field;
  readonly #known = new Map<string, number>();
  #knownBytes = 0;
  #size = 0;
  #unwritten: Data[] = [];
  #hasStarted = false;
  /** The parts of the latest batch's dictionary, and where each of their entries is in this one. */
  #parts: readonly Data[] = [];
  #places: number[] = [];

  constructor({ dictionary, isOrdered }: Dictionary, id: number) {
    this.type = new Dictionary(dictionary, new Int32(), id, isOrdered);
    this.#field = new Field('', dictionary);
  }

  /** The rows of `data` as indices into this dictionary, which takes in the entries that it lacks. */
  indicesOf(data: Data): Data {
    const parts = data.dictionary?.data ?? [];
    const isGrown = this.#parts.every((part, index) => part === parts[index]);
    if (!isGrown) this.#places = [];
    for (const part of parts.slice(isGrown ? this.#parts.length : 0)) this.#add(part);
    this.#parts = parts;
    const indices = entriesOf(data).map((entry) => (entry < 0 ? 0 : this.#places[entry]));
    const { nullBitmap, nullCount } = concat([data]);
    return new Data(this.type.indices, 0, data.length, nullCount, [undefined, indices, nullBitmap]);
  }

  /** The entries that must be written before the next batch, if there are any. */
  takeUnwritten(): { entries: Data; isDelta: boolean } | undefined {
    const parts = this.#unwritten;
    const isDelta = this.#hasStarted;
    if (isDelta && parts.length === 0) return undefined;
    this.#unwritten = [];
    this.#hasStarted = true;
    return { entries: parts.length > 0 ? concat(parts) : makeData({ type: this.type.dictionary }), isDelta };
  }

  #add(part: Data): void {
    const added: number[] = [];
    for (let row = 0; row < part.length; row++) {
      const value = valueAt(this.#field, part, row);
      const key = value.kind === 'text' ? `"${base64Text(value.bytes)}` : jsonText(value);
      const known = this.#known.get(key);
      this.#places.push(known ?? this.#size);
      if (known !== undefined) continue;
      this.#knownBytes += key.length + ENTRY_OVERHEAD;
      if (this.#knownBytes <= MAX_REMEMBERED_BYTES) this.#known.set(key, this.#size);
      this.#size++;
      added.push(row);
    }
    if (added.length > 0) this.#unwritten.push(take(part, Int32Array.from(added)));
  }
}
