// Which paths a Variant column has. Shredded parts are counted a column at a time, and nothing is rebuilt.

import { type Data, DataType } from 'apache-arrow';
import { allSlots, throughDictionary } from '../arrow/slots.ts';
import { type Place, toChild, toItem } from '../paths/walk.ts';
import { isBadLineMark } from './bad-line.ts';
import { codeAt, itemAt, keyIdAt, lengthAt } from './cursor.ts';
import { valueFault } from './faults.ts';
import { METADATA, TYPED, VALUE } from './field.ts';
import { Keys, utf8 } from './keys.ts';
import { scaleAt } from './scalars.ts';
import { checkVariantType, positionOf, typedCode } from './shape.ts';
import { type PathCount, Tally } from './tally.ts';
import { Code, isDecimalCode } from './types.ts';

/** Plain data, so that it can be posted between workers. */
export interface Census {
  /** How many rows were looked at, missing ones too. */
  readonly rows: number;
  /** How many values were invalid, and so not counted. */
  readonly invalid: number;
  /** How many of those were lines that are not JSON. */
  readonly badLines: number;
  /** Whether paths were left out, for being too deep or too many. */
  readonly isTruncated: boolean;
  readonly root: PathCount;
}

/** A binary or typed array, and a row of it or -1 for each slot. */
type Picked = readonly [Data, Int32Array];

function partOf(group: Place, name: string): Picked | undefined {
  const position = positionOf(group.data.type, name);
  if (position < 0) return undefined;
  const { data, slots } = toChild(group, position);
  return throughDictionary(data, slots);
}

/** Takes a census, batch by batch, in bounded memory. */
export class PathCounter {
  #rows = 0;
  #invalid = 0;
  #badLines = 0;
  readonly #budget = { paths: 0, isExceeded: false };
  readonly #root = new Tally(this.#budget);
  readonly #keys = new Keys();

  /** Counts Variants, shredded or not. */
  add(variants: Data): void {
    checkVariantType(variants.type);
    const [data, slots] = throughDictionary(variants, allSlots(variants.length));
    this.#rows += variants.length;
    this.#countGroup(() => this.#root, { data, slots }, partOf({ data, slots }, METADATA) as Picked, true);
  }

  /** Takes in the census of other rows. */
  merge({ rows, invalid, badLines, isTruncated, root }: Census): void {
    this.#rows += rows;
    this.#invalid += invalid;
    this.#badLines += badLines;
    this.#budget.isExceeded ||= isTruncated;
    this.#root.add(root);
  }

  result(): Census {
    return {
      rows: this.#rows,
      invalid: this.#invalid,
      badLines: this.#badLines,
      isTruncated: this.#budget.isExceeded,
      root: this.#root.result(),
    };
  }

  /** `tallyOf` is called only if the group holds a value, so that an unused column is no path. */
  #countGroup(tallyOf: () => Tally | undefined, group: Place, metadata: Picked, isRequired: boolean): void {
    const [value, typed] = [VALUE, TYPED].map((name) => partOf(group, name));
    const filled = isRequired ? [group.slots] : [value?.[1], typed?.[1]];
    const tally = filled.some((slots) => slots?.some((slot) => slot >= 0)) ? tallyOf() : undefined;
    if (!tally) return;
    const code = typed ? typedCode(typed[0].type) : Code.null;
    const { slots, parents } = group;
    let shredded = 0;
    for (let i = 0; i < slots.length; i++) {
      const isTyped = typed !== undefined && typed[1][i] >= 0;
      if (isTyped) {
        shredded++;
        tally.codes[code]++;
      }
      if (value && value[1][i] >= 0)
        this.#countResidual(tally, value[0], value[1][i], metadata, parents?.[i] ?? i, isTyped);
      else if (isRequired && !isTyped && slots[i] >= 0) tally.codes[Code.null]++;
    }
    tally.shredded += shredded;
    if (!typed || shredded === 0) return;

    const place = { data: typed[0], slots: typed[1], parents };
    const { type } = place.data;
    if (DataType.isDecimal(type)) tally.addScale(type.scale, shredded);
    if (DataType.isList(type)) this.#countGroup(() => tally.items(), toItem(place, { any: true }), metadata, true);
    if (!DataType.isStruct(type)) return;
    for (const [position, { name }] of type.children.entries())
      this.#countGroup(() => tally.field(utf8(name)), toChild(place, position), metadata, false);
  }

  /** `isPartial` says that the value is the rest of a shredded object, which has been counted. */
  #countResidual(tally: Tally, value: Data, row: number, metadata: Picked, slot: number, isPartial: boolean): void {
    const { values: bytes, valueOffsets: offsets } = value;
    const { values: keyBytes, valueOffsets: keyOffsets } = metadata[0];
    const keyRow = metadata[1][slot];
    const at = offsets[row];
    const hasKeys = keyRow >= 0 && this.#keys.pointAt(keyBytes, keyOffsets[keyRow], keyOffsets[keyRow + 1]);
    if (!hasKeys && keyRow >= 0 && keyOffsets[keyRow] === keyOffsets[keyRow + 1] && isBadLineMark(bytes, at))
      this.#badLines++;
    if (!hasKeys || valueFault(bytes, at, offsets[row + 1], this.#keys)) this.#invalid++;
    else if (!isPartial) this.#countValue(tally, bytes, at);
    else if (codeAt(bytes, at) === Code.object) this.#countFields(tally, bytes, at);
    else this.#invalid++;
  }

  #countValue(tally: Tally, bytes: Uint8Array, at: number): void {
    const code = codeAt(bytes, at);
    tally.codes[code]++;
    if (code === Code.object) this.#countFields(tally, bytes, at);
    else if (isDecimalCode(code)) tally.addScale(scaleAt(bytes, at), 1);
    else if (code === Code.array) {
      const length = lengthAt(bytes, at);
      const items = length > 0 ? tally.items() : undefined;
      for (let index = 0; items && index < length; index++) this.#countValue(items, bytes, itemAt(bytes, at, index));
    }
  }

  #countFields(tally: Tally, bytes: Uint8Array, at: number): void {
    const keys = this.#keys;
    for (let index = 0, length = lengthAt(bytes, at); index < length; index++) {
      const id = keyIdAt(bytes, at, index);
      const field = tally.field(keys.bytes, keys.start(id), keys.start(id + 1));
      if (field) this.#countValue(field, bytes, itemAt(bytes, at, index));
    }
  }
}
