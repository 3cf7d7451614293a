import { DataError } from '../../../errors.ts';
import { partsWith } from '../../../io/ranges.ts';
import type { PruneMethod, Zone, ZoneRequest } from '../../../table/zone-maps.ts';
import { type Chunk, chunkOf } from '../chunk.ts';
import type { Group, ParquetFile } from '../file.ts';
import type { Leaf, Node } from '../schema/nodes.ts';
import { readBloomZones } from './bloom.ts';
import { readDictionaryZones } from './dictionary.ts';
import { readPageZones } from './page-index.ts';
import { statisticsZones } from './statistics.ts';

/** One column chunk, and what is asked of it. */
export interface ChunkQuestion {
  readonly file: ParquetFile;
  readonly group: Group;
  readonly leaf: Leaf;
  readonly chunk: Chunk;
  readonly request: ZoneRequest;
}

const METHODS: Partial<Record<PruneMethod, (question: ChunkQuestion) => Zone[] | Promise<Zone[]>>> = {
  statistics: statisticsZones,
  'bloom filter': readBloomZones,
  dictionary: readDictionaryZones,
  'page index': readPageZones,
};

/** The row groups are asked all at once, so that their reads overlap. */
export async function readZoneMaps(file: ParquetFile, request: ZoneRequest): Promise<Zone[]> {
  const method = METHODS[request.method];
  const leaf = leafAt(file.nodes, request.leaf);
  if (!method || !leaf) return [];
  const zones = await Promise.all(
    Array.from(partsWith(file.groups, request.rows), async ([group]) => {
      try {
        return await method({ file, group, leaf, chunk: chunkOf(group.stored, leaf), request });
      } catch (error) {
        // A damaged index proves nothing. If the data is damaged too, reading it will say so.
        if (error instanceof DataError && error.code !== 'io') return [];
        throw error;
      }
    }),
  );
  return zones.flat();
}

function leafAt(nodes: readonly Node[], [position, ...rest]: readonly number[]): Leaf | undefined {
  const node = nodes[position];
  return node?.kind === 'leaf' ? node : node && leafAt(node.children, rest);
}
