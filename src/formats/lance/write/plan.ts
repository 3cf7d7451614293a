// Decides, before any byte is written, how each field is stored.

import { DataType, type Field, type Schema } from 'apache-arrow';
import { EXTENSION_NAME, extensionOf } from '../../../arrow/extension.ts';
import { entryType } from '../../../arrow/fields.ts';
import { isVariant } from '../../../arrow/variant-field.ts';
import { DataError, unsupported } from '../../../errors.ts';
import { fixedBytes } from '../arrays.ts';
import { PLAIN_TYPES, TIME_UNITS } from '../logical-type.ts';
import type { FieldMessage } from '../messages.ts';
import type { Given, ValueOf } from '../protobuf.ts';
import { isList, isMarkedPacked, LANCE_JSON, PACKED_KEY } from '../schema.ts';

export interface LanceOptions {
  /** Structs to pack, by their names; a nested one by its path with dots. */
  readonly pack?: readonly string[];
  /** Structs to write plain, though their metadata says that they are packed. */
  readonly unpack?: readonly string[];
  /** Told of each field that is not written quite as it came. */
  readonly onNotice?: (notice: string) => void;
}

/** A step from a field into one of its children. */
interface Step {
  readonly isList: boolean;
  readonly child: number;
}

/** One column of the file. */
export interface LeafPlan {
  readonly name: string;
  readonly column: number;
  readonly steps: readonly Step[];
  /** For a packed struct, the bytes of each of its fields. */
  readonly packedSizes?: readonly number[];
}

export interface FilePlan {
  /** `lance.file.Field` messages, depth first. */
  readonly fields: Given<ValueOf<typeof FieldMessage>>[];
  readonly leaves: LeafPlan[];
}

/** Two rows must fit a mini-block chunk. */
const MAX_PACKED_BYTES = 16_000;

export function planFile(schema: Schema, { pack = [], unpack = [], onNotice }: LanceOptions): FilePlan {
  const plan: FilePlan = { fields: [], leaves: [] };
  const unmet = new Set(pack);
  const notices: string[] = [];

  function shouldPack(field: Field, name: string): boolean {
    const isAsked = pack.includes(name);
    unmet.delete(name);
    if (!isAsked && (!camePacked(field) || unpack.includes(name))) return false;
    const obstacle = packingObstacle(entryType(field.type));
    if (obstacle && isAsked) throw unsupported(`Lance 2.1 cannot pack \`${name}\`: ${obstacle}`, 'Leave it unpacked.');
    if (obstacle) notices.push(`\`${name}\` is written unpacked: ${obstacle}, which Lance 2.1 cannot pack.`);
    return !obstacle;
  }

  /** `place` is left out for the fields of a packed struct, which take no column. */
  function visit(field: Field, name: string, parent: number, place?: Pick<LeafPlan, 'column' | 'steps'>): void {
    const type = entryType(field.type);
    const isPacked = shouldPack(field, name);
    const leafName = leafTypeName(field);
    const logicalType = leafName ?? nestedTypeName(type);
    if (!logicalType) throw unsupported(`Lance 2.1 has no type for \`${name}\`, which is ${type}`, 'Leave it out.');
    const change = changeOf(type, logicalType);
    if (change) notices.push(`\`${name}\` is written ${change}.`);

    const id = plan.fields.length;
    const metadata = storedMetadata(field, isPacked);
    plan.fields.push({ name: field.name, id, parentId: parent, logicalType, nullable: field.nullable, metadata });
    if (place && (leafName || isPacked))
      plan.leaves.push({ name, ...place, packedSizes: isPacked ? fieldSizes(type) : undefined });
    for (const [child, inner] of leafName ? [] : type.children.entries()) {
      const step = { isList: logicalType !== 'struct', child };
      visit(
        inner,
        `${name}.${inner.name}`,
        id,
        place && !isPacked ? { ...place, steps: [...place.steps, step] } : undefined,
      );
    }
  }

  for (const [column, field] of schema.fields.entries()) visit(field, field.name, -1, { column, steps: [] });
  for (const name of unmet) throw new DataError('query', `there is no struct \`${name}\` to pack.`);
  for (const notice of notices) onNotice?.(notice);
  return plan;
}

/** A struct that the user may mark, named as `pack` names it. */
export interface StructChoice {
  readonly name: string;
  /** Whether it is packed if the options do not name it. */
  readonly isPacked: boolean;
}

/** Every struct at any depth, but for Variants and the entries of maps. */
export function structChoices(fields: readonly Field[], prefix = ''): StructChoice[] {
  return fields.flatMap((field) => {
    const [name, type] = [prefix + field.name, entryType(field.type)];
    if (isVariant(field) || !type.children) return [];
    if (DataType.isMap(type)) return structChoices(type.children[0].type.children, `${name}.${type.children[0].name}.`);
    const own = DataType.isStruct(type) ? [{ name, isPacked: camePacked(field) && !packingObstacle(type) }] : [];
    return [...own, ...structChoices(type.children, `${name}.`)];
  });
}

const camePacked = ({ metadata, type }: Field): boolean => isMarkedPacked(metadata) && DataType.isStruct(type);

const fieldSizes = ({ children }: DataType): number[] => children.map(({ type }) => fixedBytes(entryType(type)) ?? 0);

function packingObstacle(type: DataType): string | undefined {
  if (!DataType.isStruct(type)) return 'it is not a struct';
  const sizes = fieldSizes(type);
  const odd = type.children.find(({ type }, i) => !sizes[i] || type.children || DataType.isBool(entryType(type)));
  if (odd) return `its field \`${odd.name}\` is ${odd.type}`;
  const isWide = sizes.reduce((sum, size) => sum + size, 0) > MAX_PACKED_BYTES;
  return isWide ? `its rows take more than ${MAX_PACKED_BYTES} bytes` : undefined;
}

function leafTypeName(field: Field): string | undefined {
  const type = entryType(field.type);
  if (DataType.isTimestamp(type)) {
    // Lance splits a type's name at each colon.
    const zone = type.timezone?.includes(':') ? 'UTC' : type.timezone;
    return `timestamp:${TIME_UNITS[type.unit]}:${zone || '-'}`;
  }
  if (DataType.isDecimal(type))
    return type.bitWidth >= 128 ? `decimal:${type.bitWidth}:${type.precision}:${type.scale}` : undefined;
  if (DataType.isFixedSizeBinary(type)) return type.byteWidth > 0 ? `fixed_size_binary:${type.byteWidth}` : undefined;
  if (DataType.isFixedSizeList(type)) {
    const [item] = type.children;
    const itemName = extensionOf(item) === 'lance.bfloat16' ? extensionOf(item) : leafTypeName(item);
    return fixedBytes(type) && itemName && itemName !== 'bool'
      ? `fixed_size_list:${itemName}:${type.listSize}`
      : undefined;
  }
  return [...PLAIN_TYPES].find(([, plain]) => plain.typeId === type.typeId && `${plain}` === `${type}`)?.[0];
}

function nestedTypeName(type: DataType): string | undefined {
  if (DataType.isStruct(type)) return type.children.length > 0 ? 'struct' : undefined;
  if (!isList(type) && !DataType.isFixedSizeList(type)) return undefined;
  return DataType.isStruct(type.children[0].type) ? 'list.struct' : 'list';
}

function changeOf(type: DataType, logicalType: string): string | undefined {
  if (DataType.isMap(type)) return 'as a list of keys and values, since Lance 2.1 has no maps';
  if (DataType.isFixedSizeList(type) && logicalType.startsWith('list'))
    return 'as an ordinary list, since its items do not make a vector';
  if (DataType.isTimestamp(type) && type.timezone?.includes(':'))
    return `in UTC, since Lance cannot name the time zone ${type.timezone}`;
  return undefined;
}

/** What told Lance how the source was stored would mislead it about this file. */
function storedMetadata(field: Field, isPacked: boolean): Map<string, string> {
  const metadata = new Map(
    [...field.metadata].filter(([key]) => key !== PACKED_KEY && !key.startsWith('lance-encoding:')),
  );
  if (extensionOf(field) === LANCE_JSON) metadata.delete(EXTENSION_NAME);
  return isPacked ? metadata.set(PACKED_KEY, 'true') : metadata;
}
