import { DataType, type Field } from 'apache-arrow';
import { repeated } from '../../conform/constants.ts';
import { conform, type Mapping, MISSING } from '../../conform/mapping.ts';
import { narrowScalar, widenScalar } from '../../conform/widen.ts';
import { located, locating } from '../../errors.ts';
import { mapLimited } from '../../io/map-limited.ts';
import { partsWith, type Range } from '../../io/ranges.ts';
import { valuesType } from '../../paths/field.ts';
import { liveRange, storedRanges } from '../../table/deletions.ts';
import { fieldsAlong } from '../../table/projection.ts';
import type { Zone, ZoneRequest } from '../../table/zone-maps.ts';
import type { SnapshotReader } from './reader.ts';
import type { PartitionValue, SnapshotFile } from './snapshot.ts';

/** The methods `partition` and `log` go by what the snapshot says of its files. For the others, files are asked. */
export async function readZoneMaps(reader: SnapshotReader, request: ZoneRequest): Promise<Zone[]> {
  const { method, leaf, signal } = request;
  const { fields } = reader.snapshot.schema;
  const type = leafType(fields, leaf);
  const members = [...partsWith(reader.members, request.rows)];
  if (method === 'partition' || method === 'log') {
    return members.flatMap(([{ file, rows }]): Zone | Zone[] => {
      try {
        if ((method === 'log' && !file.bounds) || isFilled(file.columns?.mappings, leaf)) return [];
        if (!storedLeaf(file, leaf)) return constantZone(rows, file.partitionValues?.get(leaf[0]), type);
        return file.bounds ? { ...file.bounds(method, leaf), unit: 'file', rows } : [];
      } catch (error) {
        throw located(error, file.name);
      }
    });
  }
  const zones = await mapLimited(members, signal, async ([{ file, rows: placed }, rows]) => {
    const own = storedLeaf(file, leaf);
    if (!own) return [];
    const from = leafType(file.columns?.fields ?? fields, own);
    const sought = request.sought?.flatMap((value) => narrowScalar(value, from, type) ?? []);
    return locating(file.name, async () => {
      const found = await readLiveZoneMaps(file, { ...request, leaf: own, rows, sought });
      return found.map((zone) => widenZone(zone, shifted(zone.rows, placed.start), from, type));
    });
  });
  return zones.flat();
}

async function readLiveZoneMaps(file: SnapshotFile, request: ZoneRequest): Promise<Zone[]> {
  const table = await file.open(request.signal);
  if (!table.zoneMaps) return [];
  const deleted = await file.deletedRows?.(request.signal);
  if (!deleted?.length) return table.zoneMaps(request);
  const zones = await table.zoneMaps({ ...request, rows: storedRanges(request.rows, deleted) });
  // Bounds still hold when rows are deleted, but of counts only a zero does.
  return zones.map((zone) => ({
    ...zone,
    rows: liveRange(zone.rows, deleted),
    nullCount: zone.nullCount === 0 ? 0 : undefined,
    nanCount: zone.nanCount === 0 ? 0 : undefined,
  }));
}

const leafType = (columns: readonly Field[], leaf: readonly number[]): DataType =>
  valuesType(fieldsAlong(columns, leaf)[leaf.length - 1]);

/** The positions that lead to a leaf in a file, if it has it. */
function storedLeaf(
  { columns, partitionValues }: SnapshotFile,
  leaf: readonly number[],
): readonly number[] | undefined {
  if (!columns) return partitionValues?.has(leaf[0]) ? undefined : leaf;
  let { mappings } = columns;
  const positions: number[] = [];
  for (const position of leaf) {
    const { source, children } = mappings[position];
    if (source === MISSING) return undefined;
    positions.push(source);
    mappings = children;
  }
  return positions;
}

/** Whether a field on the way to a leaf has a value in place of null where it is missing. */
function isFilled(mappings: readonly Mapping[] | undefined, [position, ...rest]: readonly number[]): boolean {
  const mapping = mappings?.[position];
  return !!mapping && (mapping.fill !== undefined || isFilled(mapping.children, rest));
}

function constantZone(rows: Range, partition: PartitionValue | undefined, type: DataType): Zone {
  const value = partition?.value;
  if (!partition || value === undefined) return { unit: 'file', rows, isAllNull: true };
  const values = repeated(partition.field.type, value, 1);
  const bound = Number.isNaN(value) ? undefined : value;
  const zone: Zone = { unit: 'file', rows, nullCount: 0, min: bound, max: bound, values };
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
        if (typeof value === 'number' && DataType.isInt(from) && Math.abs(value) > Number.MAX_SAFE_INTEGER) return true;
        const stored = narrowScalar(value, from, to);
        return stored !== undefined && mayContain.call(zone, stored);
      }),
  };
}
