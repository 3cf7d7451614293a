import { type Data, Dictionary, Field, Int32 } from 'apache-arrow';
import { withParts } from '../../../arrow/array.ts';
import { getBit, validityOf } from '../../../arrow/bitmap.ts';
import { concat } from '../../../arrow/concat.ts';
import { nullsOf } from '../../../arrow/nulls.ts';
import { take } from '../../../arrow/take.ts';
import { corrupt } from '../../../errors.ts';
import { base64Text } from '../../../values/bytes-text.ts';
import { jsonText } from '../../../values/json.ts';
import { valueAt } from '../../../values/read.ts';

/** About how much memory goes to remembering a file's entries: some six million short ones. */
const MAX_REMEMBERED_BYTES = 512 * 2 ** 20;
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

/** The dictionaries of one file, which share the memory for telling new entries from known ones. */
export class FileDictionaries {
  readonly all: FileDictionary[] = [];
  #freeBytes: number;

  constructor(maxBytes = MAX_REMEMBERED_BYTES) {
    this.#freeBytes = maxBytes;
  }

  add(name: string, type: Dictionary): FileDictionary {
    const dictionary = new FileDictionary(name, type, this.all.length, (bytes) => {
      this.#freeBytes -= bytes;
      return this.#freeBytes >= 0;
    });
    this.all.push(dictionary);
    return dictionary;
  }

  /** Arrow allows an entry to repeat, but pandas does not. */
  notices(): string[] {
    return this.all
      .filter(({ mayRepeat }) => mayRepeat)
      .map(
        ({ name }) =>
          `\`${name}\` has too many categories to tell apart, so its dictionary may repeat some, which pandas refuses. Parquet has no such limit.`,
      );
  }
}

/** The one dictionary of a column in an Arrow file, which may grow but never be replaced. */
class FileDictionary {
  readonly name: string;
  /** Its indices have 32 bits, since the dictionaries of all batches together may outgrow fewer. */
  readonly type: Dictionary;
  /** Whether entries came after some could not be remembered. */
  mayRepeat = false;
  readonly #reserve: (bytes: number) => boolean;
  readonly #field: Field;
  readonly #known = new Map<string, number>();
  #size = 0;
  #unwritten: Data[] = [];
  #hasStarted = false;
  /** The parts of the latest batch's dictionary, and where each of their entries is in this one. */
  #parts: readonly Data[] = [];
  #places: number[] = [];

  constructor(name: string, { dictionary, isOrdered }: Dictionary, id: number, reserve: (bytes: number) => boolean) {
    this.name = name;
    this.#reserve = reserve;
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
    return withParts(concat([data]), { type: this.type.indices, values: indices, dictionary: undefined });
  }

  /** The entries that must be written before the next batch, if there are any. */
  takeUnwritten(): { entries: Data; isDelta: boolean } | undefined {
    const parts = this.#unwritten;
    const isDelta = this.#hasStarted;
    if (isDelta && parts.length === 0) return undefined;
    this.#unwritten = [];
    this.#hasStarted = true;
    return { entries: parts.length > 0 ? concat(parts) : nullsOf(this.type.dictionary, 0), isDelta };
  }

  #add(part: Data): void {
    const added: number[] = [];
    for (let row = 0; row < part.length; row++) {
      const value = valueAt(this.#field, part, row);
      const key = value.kind === 'text' ? `"${base64Text(value.bytes)}` : jsonText(value);
      const known = this.#known.get(key);
      this.#places.push(known ?? this.#size);
      if (known !== undefined) continue;
      this.mayRepeat ||= this.#known.size < this.#size;
      if (this.#reserve(key.length + ENTRY_OVERHEAD)) this.#known.set(key, this.#size);
      this.#size++;
      added.push(row);
    }
    if (added.length > 0) this.#unwritten.push(take(part, Int32Array.from(added)));
  }
}
