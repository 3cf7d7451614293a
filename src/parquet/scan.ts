import type { RecordBatch, Schema } from 'apache-arrow';
import { makeBatch, makeSchema } from '../arrow/batch.ts';
import { withType } from '../arrow/fields.ts';
import { markOwned } from '../arrow/release.ts';
import { breathe } from '../io/breathe.ts';
import { totalLength } from '../io/ranges.ts';
import type { ReadRequest } from '../table/table.ts';
import { type Assembly, assemble, type LeafPart } from './column/assemble.ts';
import { BatchMemory } from './column/batch-memory.ts';
import { LeafReader } from './column/leaf-reader.ts';
import type { ParquetFile } from './file.ts';
import { inChunk, type StartedGroup, startGroups } from './group-queue.ts';
import { loadParquetWasm } from './kernels.ts';
import type { Chunk } from './metadata/chunk.ts';
import { type Compression, compressionOf } from './pages/inflate.ts';
import { type Leaf, leavesOf, type Node, projectNodes } from './schema/nodes.ts';
import { Workspace } from './workspace.ts';

/** With thousands under way, their garbage would outlive the young generation and cost more than the reads. */
const LEAVES_AT_ONCE = 32;

const varies = (leaf: Leaf): boolean => leaf.width === 0 || leaf.levels.depth > 0;

export async function* scanFile(file: ParquetFile, schema: Schema, request: ReadRequest): AsyncGenerator<RecordBatch> {
  const workspace = new Workspace(await loadParquetWasm());
  try {
    const scan = new Scan(file, schema, request, workspace);
    for (const started of startGroups(file, scan.leaves, request.rows, workspace, request.signal)) {
      await scan.startGroup(started);
      started.fetchAhead();
      const planned = plannedRows(started, scan.leaves, request);
      for (let left = totalLength(started.rows); left > 0; ) {
        await breathe(request.signal);
        const batch = scan.takeBatch(started, await scan.fill(started, Math.min(left, planned)));
        left -= batch.numRows;
        yield batch;
      }
    }
  } finally {
    workspace.release();
  }
}

/** How many rows should fit the byte budget, going by the footer. */
function plannedRows(
  { chunks }: StartedGroup,
  leaves: readonly Leaf[],
  { chunkSize, chunkBytes }: ReadRequest,
): number {
  let rowBytes = 1;
  for (const [
    i,
    {
      chunk: { meta, numRows },
    },
  ] of chunks.entries()) {
    const { width } = leaves[i];
    const entries = Math.max(1, meta.numValues / numRows);
    rowBytes += width > 0 ? width * entries : 4 * entries + Math.max(0, meta.uncompressedSize ?? 0) / numRows;
  }
  return Math.max(1, Math.min(chunkSize, Math.floor(chunkBytes / rowBytes)));
}

/** Keeps the leaves of a scan in step. */
class Scan {
  /** Those whose size varies come first: they may end a batch early, and the rest then read no more than it needs. */
  readonly leaves: readonly Leaf[];
  readonly #file: ParquetFile;
  readonly #request: ReadRequest;
  readonly #workspace: Workspace;
  readonly #nodes: readonly Node[];
  readonly #schema: Schema;
  readonly #readers: readonly LeafReader[];
  readonly #compressions = new Map<number, Promise<Compression | undefined>>();

  constructor(file: ParquetFile, schema: Schema, request: ReadRequest, workspace: Workspace) {
    this.#file = file;
    this.#request = request;
    this.#workspace = workspace;
    this.#nodes = projectNodes(file.nodes, request.columns);
    this.#schema = makeSchema(
      this.#nodes.map(({ field }) => field),
      schema.metadata,
    );
    this.leaves = [...new Set(this.#nodes.flatMap(leavesOf))].sort((a, b) => Number(varies(b)) - Number(varies(a)));
    this.#readers = this.leaves.map((leaf) => new LeafReader(workspace, leaf, request.keepDictionaries ?? false));
  }

  /** Several leaves look for their first page at once, since a walk over page headers mostly waits. */
  async startGroup(started: StartedGroup): Promise<void> {
    const { chunks, rows } = started;
    let next = 0;
    let failure: { readonly error: unknown; readonly leaf: number } | undefined;
    const startLeaves = async (): Promise<void> => {
      while (next < chunks.length && !failure) {
        const leaf = next++;
        const { chunk, pages } = chunks[leaf];
        try {
          const compression = await this.#compressionOf(chunk);
          this.#readers[leaf].startChunk({ pages, rows, numRows: chunk.numRows, compression });
          await this.#readers[leaf].loadPage();
        } catch (error) {
          if (leaf < (failure ?? { leaf: Infinity }).leaf) failure = { error, leaf };
        }
      }
    };
    // All settle first, so that none still uses the workspace when a failure releases it.
    await Promise.all(chunks.slice(0, LEAVES_AT_ONCE).map(startLeaves));
    if (failure) throw this.#locate(failure.error, started, failure.leaf);
  }

  #compressionOf(chunk: Chunk): Promise<Compression | undefined> {
    const compression =
      this.#compressions.get(chunk.meta.codec) ?? compressionOf(this.#file, chunk, this.#workspace.wasm);
    this.#compressions.set(chunk.meta.codec, compression);
    return compression;
  }

  /** Returns how many rows every leaf now holds: `rows`, or fewer if they are larger than planned. */
  async fill(started: StartedGroup, rows: number): Promise<number> {
    const budget = 2 * this.#request.chunkBytes;
    let used = 0;
    for (const [i, reader] of this.#readers.entries()) {
      const { buffer } = reader;
      const bytes = varies(buffer.leaf) ? Math.max(budget - used, budget / this.leaves.length) : Infinity;
      try {
        while (!reader.fill(rows, bytes)) await reader.loadPage();
      } catch (error) {
        throw this.#locate(error, started, i);
      }
      rows = Math.min(rows, buffer.rows);
      used += buffer.byteLength;
    }
    return rows;
  }

  takeBatch({ group }: StartedGroup, rows: number): RecordBatch {
    const parts = new Map<Leaf, LeafPart>();
    for (const { buffer } of this.#readers) parts.set(buffer.leaf, { buffer, extent: buffer.extentOf(rows) });
    const exit = new BatchMemory(this.#workspace.wasm);
    for (const { buffer, extent } of parts.values()) buffer.announce(extent, exit);
    let current = this.leaves[0];
    const assembly: Assembly = {
      workspace: this.#workspace,
      exit,
      partOf(leaf) {
        current = leaf;
        return parts.get(leaf) as LeafPart;
      },
    };
    try {
      const columns = this.#nodes.map((node) => assemble(assembly, node, rows));
      for (const { buffer, extent } of parts.values()) buffer.discard(extent);
      const { fields, metadata } = this.#schema;
      const isAsPlanned = columns.every(({ type }, i) => type === fields[i].type);
      const schema = isAsPlanned
        ? this.#schema
        : makeSchema(
            fields.map((field, i) => withType(field, columns[i].type)),
            metadata,
          );
      return markOwned(makeBatch(schema, columns, rows), exit.buffers);
    } catch (error) {
      throw current ? inChunk(error, this.#file, current, group) : error;
    }
  }

  #locate(error: unknown, { group, chunks }: StartedGroup, leaf: number): unknown {
    return inChunk(error, this.#file, this.leaves[leaf], group, chunks[leaf].pages.pageNumber);
  }
}
