// The counts of one path, while path statistics are gathered.

import { compareSlice } from '../io/compare-bytes.ts';
import { utf8 } from '../io/utf8.ts';
import { decodeText } from '../values/bytes-text.ts';
import { Code, TYPE_NAMES, type VariantType } from './types.ts';

/** What was found at one path. Plain data. */
export interface PathCount {
  /** How many values. Each item of an array counts, so there may be more than there are rows. */
  readonly count: number;
  /** How many of them came from a `typed_value` column. */
  readonly shredded: number;
  readonly types: Readonly<Partial<Record<VariantType, number>>>;
  /** How many decimals have each scale. */
  readonly scales?: Readonly<Record<number, number>>;
  /** Of the objects, in the order in which they were first seen. */
  readonly fields: readonly (PathCount & { readonly name: string })[];
  /** The path `*`: where objects have very many different keys, all that are not among `fields`. */
  readonly others?: PathCount;
  /** The path `[*]`. */
  readonly items?: PathCount;
}

/** An object with more different keys than this is folded. Its common keys stay, unless they too are many. */
const MAX_KEYS = 512;
const COMMON_SHARE = 0.1;
const MAX_KEY_BYTES = 1024;
const MAX_PATHS = 20_000;
const MAX_DEPTH = 32;

/** Shared by all the nodes of one tree. */
export interface Budget {
  paths: number;
  isExceeded: boolean;
}

interface Key {
  readonly bytes: Uint8Array;
  readonly node: PathNode;
}

function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + bytes[at]) & 0x3fffffff;
  return hash;
}

export class PathNode {
  /** By `Code`. */
  readonly codes = new Float64Array(TYPE_NAMES.length);
  shredded = 0;
  #scales?: Record<number, number>;
  #keys: Key[] = [];
  readonly #byHash = new Map<number, Key[]>();
  #others?: PathNode;
  #items?: PathNode;
  readonly #budget: Budget;
  readonly #depth: number;

  constructor(budget: Budget, depth = 0) {
    this.#budget = budget;
    this.#depth = depth;
    budget.paths++;
  }

  addScale(scale: number, count: number): void {
    this.#scales ??= {};
    this.#scales[scale] = (this.#scales[scale] ?? 0) + count;
  }

  /** Undefined where there is no room for another path. */
  items(): PathNode | undefined {
    this.#items ??= this.#child();
    return this.#items;
  }

  /** The node for a key, which is good until the next is asked for. */
  field(bytes: Uint8Array, start = 0, end = bytes.length): PathNode | undefined {
    const known = this.#byHash.get(hashOf(bytes, start, end));
    if (known) for (const key of known) if (compareSlice(bytes, start, end, key.bytes) === 0) return key.node;
    if (!this.#others && (this.#keys.length >= MAX_KEYS || end - start > MAX_KEY_BYTES)) this.#foldRareKeys();
    if (this.#others) return this.#others;
    const node = this.#child();
    if (node) this.#remember({ bytes: new Uint8Array(bytes.subarray(start, end)), node });
    return node;
  }

  add(path: PathCount): void {
    for (const [type, count] of Object.entries(path.types))
      this.codes[TYPE_NAMES.indexOf(type as VariantType)] += count;
    for (const [scale, count] of Object.entries(path.scales ?? {})) this.addScale(Number(scale), count);
    this.shredded += path.shredded;
    if (path.items) this.items()?.add(path.items);
    for (const field of path.fields) this.field(utf8(field.name))?.add(field);
    if (!path.others) return;
    // A key that the other side folded has no exact count any more.
    const kept = new Set(path.fields.map(({ name }) => name));
    this.#fold(this.#keys.filter(({ bytes }) => kept.has(decodeText(bytes))))?.add(path.others);
  }

  result(): PathCount {
    const types: Partial<Record<VariantType, number>> = {};
    for (const [code, type] of TYPE_NAMES.entries())
      if (this.codes[code]) types[type] = (types[type] ?? 0) + this.codes[code];
    return {
      count: this.#count(),
      shredded: this.shredded,
      types,
      fields: this.#keys.map(({ bytes, node }) => ({ name: decodeText(bytes), ...node.result() })),
      ...(this.#scales && { scales: { ...this.#scales } }),
      ...(this.#others && { others: this.#others.result() }),
      ...(this.#items && { items: this.#items.result() }),
    };
  }

  #count(): number {
    return this.codes.reduce((sum, count) => sum + count);
  }

  #paths(): number {
    const children = [...this.#keys.map(({ node }) => node), this.#others, this.#items];
    return children.reduce((sum, child) => sum + (child ? child.#paths() : 0), 1);
  }

  #child(): PathNode | undefined {
    if (this.#budget.paths < MAX_PATHS && this.#depth < MAX_DEPTH) return new PathNode(this.#budget, this.#depth + 1);
    this.#budget.isExceeded = true;
    return undefined;
  }

  #remember(key: Key): void {
    const hash = hashOf(key.bytes, 0, key.bytes.length);
    this.#byHash.set(hash, [...(this.#byHash.get(hash) ?? []), key]);
    this.#keys.push(key);
  }

  #foldRareKeys(): void {
    const common = this.#keys.filter(({ node }) => node.#count() >= this.codes[Code.object] * COMMON_SHARE);
    this.#fold(common.length <= MAX_KEYS / 2 ? common : []);
  }

  /** Moves all keys but `kept` into `*`, which it returns. */
  #fold(kept: readonly Key[]): PathNode | undefined {
    const folded = this.#keys.filter((key) => !kept.includes(key));
    this.#keys = [];
    this.#byHash.clear();
    for (const key of kept) this.#remember(key);
    for (const { node } of folded) this.#budget.paths -= node.#paths();
    this.#others ??= this.#child();
    for (const { node } of folded) this.#others?.add(node.result());
    return this.#others;
  }
}
