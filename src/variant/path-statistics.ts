// Which paths a Variant column has. Shredded parts are counted a column at a time, and nothing is rebuilt.

import { type Data, DataType } from 'apache-arrow';
import { allIndices, throughDictionary } from '../arrow/take-indices.ts';
import { METADATA, TYPED, VALUE } from '../arrow/variant-field.ts';
import { utf8 } from '../io/utf8.ts';
import { type PathCursor, toChild, toItem } from '../paths/walk.ts';
import { isBadLineMark } from './bad-line.ts';
import { codeAt, itemAt, keyIdAt, lengthAt, writtenOrder } from './cursor.ts';
import { valueFault } from './faults.ts';
import { Keys } from './keys.ts';
import { type PathCount, PathNode } from './path-counts.ts';
import type { Picked } from './residual-path.ts';
import { scaleAt } from './scalars.ts';
import { checkVariantType, positionOf, typedCode } from './shape.ts';
import { Code, isDecimalCode } from './types.ts';

/** Plain data, so that it can be posted between workers. */
export interface PathStatistics {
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

/** A path's keys are listed as they are first seen, so its first objects are gone through as they were written. */
const ORDERED_OBJECTS = 256;

function partOf(group: PathCursor, name: string): Picked | undefined {
  const position = positionOf(group.data.type, name);
  if (position < 0) return undefined;
  const { data, indices } = toChild(group, position);
  return throughDictionary(data, indices);
}

/** Gathers path statistics, batch by batch, in bounded memory. */
export class PathCounter {
  #rows = 0;
  #invalid = 0;
  #badLines = 0;
  readonly #budget = { paths: 0, isExceeded: false };
  readonly #root = new PathNode(this.#budget);
  readonly #keys = new Keys();

  /** Counts Variants, shredded or not. */
  add(variants: Data): void {
    checkVariantType(variants.type);
    const [data, indices] = throughDictionary(variants, allIndices(variants.length));
    this.#rows += variants.length;
    this.#countGroup(() => this.#root, { data, indices }, partOf({ data, indices }, METADATA) as Picked, true);
  }

  /** Takes in the statistics of other rows. */
  merge({ rows, invalid, badLines, isTruncated, root }: PathStatistics): void {
    this.#rows += rows;
    this.#invalid += invalid;
    this.#badLines += badLines;
    this.#budget.isExceeded ||= isTruncated;
    this.#root.add(root);
  }

  result(): PathStatistics {
    return {
      rows: this.#rows,
      invalid: this.#invalid,
      badLines: this.#badLines,
      isTruncated: this.#budget.isExceeded,
      root: this.#root.result(),
    };
  }

  /** `nodeOf` is called only if the group holds a value, so that an unused column is no path. */
  #countGroup(nodeOf: () => PathNode | undefined, group: PathCursor, metadata: Picked, isRequired: boolean): void {
    const [value, typed] = [VALUE, TYPED].map((name) => partOf(group, name));
    const filled = isRequired ? [group.indices] : [value?.[1], typed?.[1]];
    const node = filled.some((indices) => indices?.some((slot) => slot >= 0)) ? nodeOf() : undefined;
    if (!node) return;
    const code = typed ? typedCode(typed[0].type) : Code.null;
    const { indices, parents } = group;
    let shredded = 0;
    for (let i = 0; i < indices.length; i++) {
      const isTyped = typed !== undefined && typed[1][i] >= 0;
      if (isTyped) {
        shredded++;
        node.codes[code]++;
      }
      if (value && value[1][i] >= 0)
        this.#countResidual(node, value[0], value[1][i], metadata, parents?.[i] ?? i, isTyped);
      else if (isRequired && !isTyped && indices[i] >= 0) node.codes[Code.null]++;
    }
    node.shredded += shredded;
    if (!typed || shredded === 0) return;

    const cursor = { data: typed[0], indices: typed[1], parents };
    const { type } = cursor.data;
    if (DataType.isDecimal(type)) node.addScale(type.scale, shredded);
    if (DataType.isList(type)) this.#countGroup(() => node.items(), toItem(cursor, { any: true }), metadata, true);
    if (!DataType.isStruct(type)) return;
    for (const [position, { name }] of type.children.entries())
      this.#countGroup(() => node.field(utf8(name)), toChild(cursor, position), metadata, false);
  }

  /** `isPartial` says that the value is the rest of a shredded object, which has been counted. */
  #countResidual(node: PathNode, value: Data, row: number, metadata: Picked, slot: number, isPartial: boolean): void {
    const { values: bytes, valueOffsets: offsets } = value;
    const { values: keyBytes, valueOffsets: keyOffsets } = metadata[0];
    const keyRow = metadata[1][slot];
    const at = offsets[row];
    const hasKeys = keyRow >= 0 && this.#keys.pointAt(keyBytes, keyOffsets[keyRow], keyOffsets[keyRow + 1]);
    if (!hasKeys && keyRow >= 0 && keyOffsets[keyRow] === keyOffsets[keyRow + 1] && isBadLineMark(bytes, at))
      this.#badLines++;
    if (!hasKeys || valueFault(bytes, at, offsets[row + 1], this.#keys)) this.#invalid++;
    else if (!isPartial) this.#countValue(node, bytes, at);
    else if (codeAt(bytes, at) === Code.object) this.#countFields(node, bytes, at);
    else this.#invalid++;
  }

  #countValue(node: PathNode, bytes: Uint8Array, at: number): void {
    const code = codeAt(bytes, at);
    node.codes[code]++;
    if (code === Code.object) this.#countFields(node, bytes, at);
    else if (isDecimalCode(code)) node.addScale(scaleAt(bytes, at), 1);
    else if (code === Code.array) {
      const length = lengthAt(bytes, at);
      const items = length > 0 ? node.items() : undefined;
      for (let index = 0; items && index < length; index++) this.#countValue(items, bytes, itemAt(bytes, at, index));
    }
  }

  #countFields(node: PathNode, bytes: Uint8Array, at: number): void {
    const keys = this.#keys;
    const order = node.codes[Code.object] <= ORDERED_OBJECTS ? writtenOrder(bytes, at) : undefined;
    for (let place = 0, length = lengthAt(bytes, at); place < length; place++) {
      const index = order?.[place] ?? place;
      const id = keyIdAt(bytes, at, index);
      const field = node.field(keys.bytes, keys.start(id), keys.start(id + 1));
      if (field) this.#countValue(field, bytes, itemAt(bytes, at, index));
    }
  }
}
