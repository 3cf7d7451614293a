import { DataType, type Field } from 'apache-arrow';
import { located } from '../errors.ts';
import type { Range } from '../io/ranges.ts';
import { valuesType } from '../paths/field.ts';
import type { Zone, ZoneRequest } from '../table/zones.ts';
import { isVariant } from '../variant/field.ts';
import type { Folder, Member } from './folder.ts';
import { conform, MISSING } from './mapping.ts';
import { type Partition, repeated } from './partitions.ts';
import { mapPooled } from './pool.ts';
import { narrowScalar, widenScalar } from './widen.ts';

/** A file's name and schema give zones of the method `partition`; for the others, the files are asked. */
export async function zonesOf(folder: Folder, request: ZoneRequest): Promise<Zone[]> {
  const { method, leaf, signal } = request;
  const path = fieldsAlong(folder.union.schema.fields, leaf);
  const type = valuesType(path[path.length - 1]);
  // What a file says of its shredded leaves does not hold once they are put back together.
  if (folder.union.view && path.some(isVariant)) return [];
  const members = folder.membersWith(request.rows);
  if (method === 'partition') {
    return members.flatMap(([member]) =>
      storedLeaf(member, leaf) ? [] : constantZone(member, folder.partitionOf(member, leaf[0]), type),
    );
  }
  const zones = await mapPooled(members, signal, async ([member, rows]) => {
    const own = storedLeaf(member, leaf);
    if (!own) return [];
    const from = valuesType(fieldsAlong(member.fields, own)[own.length - 1]);
    const sought = request.sought?.flatMap((value) => narrowScalar(value, from, type) ?? []);
    try {
      const found = (await (await member.part.open(signal)).zones?.({ ...request, leaf: own, rows, sought })) ?? [];
      return found.map((zone) => widenZone(zone, shifted(zone.rows, member.rows.start), from, type));
    } catch (error) {
      throw located(error, member.part.reader.name);
    }
  });
  return zones.flat();
}

function fieldsAlong(columns: readonly Field[], leaf: readonly number[]): Field[] {
  const path: Field[] = [];
  for (const position of leaf) path.push((path.at(-1)?.type.children ?? columns)[position]);
  return path;
}

/** The positions that lead to a leaf in a file, if it has it. */
function storedLeaf({ mappings }: Member, leaf: readonly number[]): number[] | undefined {
  const positions: number[] = [];
  for (const position of leaf) {
    const { source, children } = mappings[position];
    if (source === MISSING) return undefined;
    positions.push(source);
    mappings = children;
  }
  return positions;
}

function constantZone({ rows, index }: Member, partition: Partition | undefined, type: DataType): Zone {
  const value = partition?.values[index];
  if (!partition || value === undefined) return { unit: 'file', rows, isAllNull: true };
  const values = repeated(partition.field, value, 1);
  const zone: Zone = { unit: 'file', rows, nullCount: 0, min: value, max: value, values };
  return widenZone(zone, rows, partition.field.type, type);
}

const shifted = ({ start, end }: Range, by: number): Range => ({ start: start + by, end: end + by });

function widenZone(zone: Zone, rows: Range, from: DataType, to: DataType): Zone {
  const { min, max, values, mayContain } = zone;
  return {
    ...zone,
    rows,
    min: min === undefined ? min : widenScalar(min, from, to),
    max: max === undefined ? max : widenScalar(max, from, to),
    nanCount: DataType.isInt(from) && DataType.isFloat(to) ? 0 : zone.nanCount,
    values: values && conform(values, to, []),
    mayContain:
      mayContain &&
      ((value) => {
        const stored = narrowScalar(value, from, to);
        return stored !== undefined && mayContain.call(zone, stored);
      }),
  };
}
