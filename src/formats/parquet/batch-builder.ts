import type { Data, RecordBatch, Schema } from 'apache-arrow';
import { makeBatch, makeSchema, schemaOf } from '../../arrow/batch.ts';
import { withType } from '../../arrow/fields.ts';
import { BufferSupply } from '../../io/buffer-supply.ts';
import { BatchMemory } from '../../kernels/batch-memory.ts';
import type { ReadRequest } from '../../table/table.ts';
import { type Assembly, assemble, type LeafPart } from './column/assemble.ts';
import { fixedBytes, type LeafBuffer } from './column/leaf-buffer.ts';
import type { Group, ParquetFile } from './file.ts';
import { inChunk } from './group-queue.ts';
import { LeafReaders } from './leaf-readers.ts';
import { type Leaf, leavesOf, type Node, projectNodes } from './schema/nodes.ts';
import type { Workspace } from './workspace.ts';

const varies = (leaf: Leaf): boolean => leaf.width === 0 || leaf.levels.depth > 0;

/** A column of one width is decoded when its turn in the batch comes, and leaves wasm while still in the cache. */
const standsAlone = (node: Node): node is Leaf => node.kind === 'leaf' && !varies(node);

/** Makes the batches of a scan, keeping its leaves in step. */
export class BatchBuilder {
  /** Those whose size varies come first: they may end a batch early, and the rest then read no more than it needs. */
  readonly leaves: readonly Leaf[];
  readonly readers: LeafReaders;
  readonly supply = new BufferSupply();
  readonly #file: ParquetFile;
  readonly #workspace: Workspace;
  readonly #budget: number;
  readonly #nodes: readonly Node[];
  readonly #schema: Schema;
  /** How many leaves come before those that stand alone, which are in the order of their columns. */
  readonly #inStep: number;

  constructor(file: ParquetFile, schema: Schema, request: ReadRequest, workspace: Workspace) {
    this.#file = file;
    this.#workspace = workspace;
    this.#budget = 2 * request.chunkBytes;
    this.#nodes = projectNodes(file.nodes, request.columns);
    this.#schema = schemaOf(this.#nodes, schema.metadata);
    const inStep = [...new Set(this.#nodes.filter((node) => !standsAlone(node)).flatMap(leavesOf))];
    inStep.sort((a, b) => Number(varies(b)) - Number(varies(a)));
    this.#inStep = inStep.length;
    this.leaves = inStep.concat(this.#nodes.filter(standsAlone));
    this.readers = new LeafReaders(file, this.leaves, workspace, request.keepDictionaries ?? false);
  }

  /** A batch of `planned` rows, or fewer if they are larger than planned. `left` are still wanted of the group. */
  async next(group: Group, planned: number, left: number): Promise<{ batch: RecordBatch; buffers: ArrayBuffer[] }> {
    const { leaves, readers, supply } = this;
    const { rows, buffers } = await this.#fillInStep(planned);
    const memory = new BatchMemory(this.#workspace.wasm, supply);
    const parts = new Map<Leaf, LeafPart>();
    for (const buffer of buffers) {
      const extent = buffer.extentOf(rows);
      parts.set(buffer.leaf, { buffer, extent });
      buffer.announce(extent, memory);
    }
    for (let i = this.#inStep; i < leaves.length; i++) memory.expect(fixedBytes(leaves[i], rows));

    let alone: LeafPart | undefined;
    let current = leaves[0];
    const assembly: Assembly = {
      workspace: this.#workspace,
      allocator: memory,
      partOf(leaf) {
        current = leaf;
        return alone ?? (parts.get(leaf) as LeafPart);
      },
    };
    const finish = (leaf: number, { buffer, extent }: LeafPart): void => {
      buffer.discard(extent);
      if (rows === left) readers.endChunk(leaf);
    };

    const columns: Data[] = [];
    let next = this.#inStep;
    for (const node of this.#nodes) {
      alone = undefined;
      while (!alone && standsAlone(node)) {
        const buffer = readers.fill(next, rows, Infinity);
        if (buffer) alone = { buffer, extent: buffer.extentOf(rows) };
        else await readers.loadPage(next);
      }
      try {
        columns.push(assemble(assembly, node, rows));
      } catch (error) {
        throw current ? inChunk(error, this.#file, current, group) : error;
      }
      if (alone) finish(next++, alone);
    }
    for (const [i, part] of [...parts.values()].entries()) finish(i, part);
    return { batch: makeBatch(this.#schemaOf(columns), columns, rows), buffers: memory.buffers };
  }

  /** Also gives how many rows every buffer now holds. */
  async #fillInStep(rows: number): Promise<{ rows: number; buffers: LeafBuffer[] }> {
    const { leaves, readers } = this;
    const buffers: LeafBuffer[] = [];
    let used = 0;
    while (buffers.length < this.#inStep) {
      const i = buffers.length;
      const bytes = varies(leaves[i]) ? Math.max(this.#budget - used, this.#budget / leaves.length) : Infinity;
      const buffer = readers.fill(i, rows, bytes);
      if (!buffer) {
        await readers.loadPage(i);
        continue;
      }
      buffers.push(buffer);
      rows = Math.min(rows, buffer.rows);
      used += buffer.byteLength;
    }
    return { rows, buffers };
  }

  /** A leaf may have come as a dictionary. */
  #schemaOf(columns: readonly Data[]): Schema {
    const { fields, metadata } = this.#schema;
    if (columns.every(({ type }, i) => type === fields[i].type)) return this.#schema;
    return makeSchema(
      fields.map((field, i) => withType(field, columns[i].type)),
      metadata,
    );
  }
}
