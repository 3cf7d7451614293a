// From the leaves' levels and values to nested Arrow arrays. A branch takes its shape from its first leaf.

import { type Data, DataType, type FixedSizeList } from 'apache-arrow';
import { makeArray } from '../../../arrow/array.ts';
import { getBit } from '../../../arrow/bitmap.ts';
import { nestedLike, withType } from '../../../arrow/fields.ts';
import { take } from '../../../arrow/take.ts';
import { corrupt } from '../../../errors.ts';
import { int32sOf, type OutputAllocator } from '../../../kernels/batch-memory.ts';
import { checkSize, MAX_PAGE_BYTES } from '../../../limits.ts';
import type { Branch, Leaf, Levels, Node } from '../schema/nodes.ts';
import type { Workspace } from '../workspace.ts';
import { bitmapBytes } from './leaf-array.ts';
import type { Extent, LeafBuffer } from './leaf-buffer.ts';

/** The part of a leaf's buffer that goes into the batch. */
export interface LeafPart {
  readonly buffer: LeafBuffer;
  readonly extent: Extent;
}

export interface Assembly {
  readonly workspace: Workspace;
  readonly allocator: OutputAllocator;
  partOf(leaf: Leaf): LeafPart;
}

const mismatch = (): Error => corrupt('the fields of a nested column disagree on its shape');

function firstLeaf(node: Node): Leaf | undefined {
  if (node.kind === 'leaf') return node;
  for (const child of node.children) {
    const leaf = firstLeaf(child);
    if (leaf) return leaf;
  }
  return undefined;
}

/** The array of `node`, which its parent has found to have `length` slots. */
export function assemble(assembly: Assembly, node: Node, length: number): Data {
  const { workspace, allocator } = assembly;
  const leaf = firstLeaf(node);
  if (!leaf) return groupWithoutLeaves(node, length);
  const part = assembly.partOf(leaf);
  const { levels } = node;

  if (node.kind === 'leaf') {
    const { values } = part.extent;
    if (values === length) return part.buffer.toArray(allocator, values, undefined);
    if (levels.valid === levels.slot) throw mismatch();
    packValidity(workspace, part, levels, length);
    return part.buffer.toArray(allocator, values, { length, validity: workspace.scratch.bitmap.address });
  }

  // Where the leaf has a value in each entry, nothing above it is null.
  const mayHaveNulls = levels.valid > levels.slot && part.extent.values < part.extent.entries;
  const nullCount = mayHaveNulls ? length - packValidity(workspace, part, levels, length) : 0;
  const validity = nullCount > 0 ? allocator.copyOut(workspace.scratch.bitmap.address, bitmapBytes(length)) : undefined;
  const offsets = node.kind === 'list' ? listOffsets(assembly, part, node, length) : undefined;
  const children = node.children.map((child) => assemble(assembly, child, offsets?.[length] ?? length));
  const type = nestedLike(
    node.field.type,
    node.children.map(({ field }, i) => withType(field, children[i].type)),
  );
  if (offsets && DataType.isFixedSizeList(type))
    return makeArray({
      type,
      length,
      nullCount,
      validity,
      children: [fixedItems(type, children[0], offsets, validity)],
    });
  return makeArray({ type, length, nullCount, validity, offsets, children });
}

/** Nothing is stored for such a group, not even whether it is null. */
function groupWithoutLeaves(node: Node, length: number): Data {
  const offsets = node.kind === 'list' ? new Int32Array(length + 1) : undefined;
  const children =
    node.kind === 'leaf' ? [] : node.children.map((child) => groupWithoutLeaves(child, offsets ? 0 : length));
  return makeArray({ type: node.field.type, length, offsets, children });
}

/** Writes the validity bitmap to the workspace, and returns how many slots are valid. */
function packValidity(
  { wasm: { kernels }, scratch }: Workspace,
  { buffer, extent }: LeafPart,
  levels: Levels,
  length: number,
): number {
  let definitions = buffer.definitions.data.address;
  if (extent.entries !== length) {
    if (buffer.leaf.levels.depth === 0) throw mismatch();
    const kept = scratch.first.reserve(extent.entries);
    const slots = kernels.slotLevels(
      definitions,
      buffer.repetitions.data.address,
      extent.entries,
      levels.depth,
      levels.slot,
      kept,
    );
    if (slots !== length) throw mismatch();
    definitions = kept;
  }
  const valid = kernels.packAtLeast(definitions, length, levels.valid, scratch.bitmap.reserve(bitmapBytes(length)));
  if (levels === buffer.leaf.levels && valid !== extent.values) throw mismatch();
  return valid;
}

function listOffsets(
  { workspace: { wasm, scratch }, allocator }: Assembly,
  { buffer, extent }: LeafPart,
  list: Branch,
  length: number,
): Int32Array {
  const { depth, slot, valid } = list.levels;
  const out = scratch.first.reserve(4 * (extent.entries + 1));
  const { definitions, repetitions } = buffer;
  const lists = wasm.kernels.listOffsets(
    definitions.data.address,
    repetitions.data.address,
    extent.entries,
    depth,
    slot,
    valid + 1,
    out,
  );
  const offsets = int32sOf(allocator.copyOut(out, 4 * (lists + 1)));
  if (lists !== length || offsets[0] !== 0) throw mismatch();
  return offsets;
}

/** Arrow gives a null list its full count of items, where Parquet stores none. */
function fixedItems({ listSize }: FixedSizeList, items: Data, offsets: Int32Array, validity?: Uint8Array): Data {
  const length = offsets.length - 1;
  for (let list = 0; list < length; list++) {
    const size = offsets[list + 1] - offsets[list];
    const isNull = validity && !getBit(validity, list);
    if (size !== (isNull ? 0 : listSize)) throw corrupt(`a list has ${size} items, where the schema fixes ${listSize}`);
  }
  if (items.length === length * listSize) return items;
  checkSize('a batch of fixed-size lists', 4 * length * listSize, MAX_PAGE_BYTES);
  const positions = new Int32Array(length * listSize).fill(-1);
  for (let list = 0; list < length; list++) {
    for (let item = offsets[list], at = list * listSize; item < offsets[list + 1]; item++) positions[at++] = item;
  }
  return take(items, positions);
}
