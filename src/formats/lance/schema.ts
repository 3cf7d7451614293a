import { Binary, DataType, Field, List, Map_, Struct, Utf8 } from 'apache-arrow';
import { EXTENSION_NAME, Extension } from '../../arrow/extension.ts';
import { withChildren, withType } from '../../arrow/fields.ts';
import { corrupt, overLimit } from '../../errors.ts';
import { groupBy } from '../../io/group-by.ts';
import { checkFieldCount, checkSize, MAX_PAGE_BYTES, MAX_SCHEMA_DEPTH } from '../../limits.ts';
import type { Projection } from '../../table/projection.ts';
import { slotBytes } from './arrays.ts';
import { leafType } from './logical-type.ts';
import type { FieldMessage } from './messages.ts';
import type { ValueOf } from './protobuf.ts';

type StoredField = ValueOf<typeof FieldMessage>;

/** A field as Lance knows it. A dataset's fields are matched to those of its files by `id`. */
export interface LanceField {
  readonly id: number;
  readonly field: Field;
  readonly logicalType: string;
  /** A vector has none: its items are part of its value. */
  readonly children: readonly LanceField[];
  readonly isPacked: boolean;
  /** What the pages hold, where that is not the field's values. */
  readonly storage?: 'JSONB' | 'blob descriptors';
  /** Why the field cannot be read, which does not stop the others. */
  readonly refusal?: string;
}

export const PACKED_KEY = 'packed';
const PACKED_KEYS = [PACKED_KEY, 'lance-encoding:packed'];
const BLOB_KEY = 'lance-encoding:blob';
const BLOB_V2 = 'lance.blob.v2';
export const LANCE_JSON = 'lance.json';
const TOP = -1;

export const isMarkedPacked = (metadata: Map<string, string>): boolean =>
  PACKED_KEYS.some((key) => /^(true|1|on|yes|y)$/i.test(metadata.get(key) ?? ''));

export const isList = (type: DataType): boolean => DataType.isList(type) || DataType.isMap(type);

/** Builds the tree from `lance.file.Field` messages, each of which names its parent. */
export function parseFields(messages: readonly StoredField[]): LanceField[] {
  checkFieldCount(messages.length);
  const byParent = groupBy(messages, ({ parentId }) => parentId);
  const ids = new Set<number>();
  for (const message of messages) {
    const { id, parentId: parent } = message;
    if (id >= 0 && ids.has(id)) throw corrupt(`two fields have the id ${id}`);
    if (parent !== TOP && !ids.has(parent)) throw corrupt(`the field \`${message.name}\` has no parent`);
    ids.add(id);
  }
  const build = (parent: number, depth: number): LanceField[] =>
    (byParent.get(parent) ?? []).map((message) => {
      if (depth >= MAX_SCHEMA_DEPTH) throw overLimit(`the schema is more than ${MAX_SCHEMA_DEPTH} levels deep`);
      return parseField(message, message.id < 0 ? [] : build(message.id, depth + 1));
    });
  const fields = build(TOP, 0);
  // A data file lists the parts of a blob's descriptor as top-level fields without ids.
  return fields.some(holdsBlobV2) ? fields.filter(({ id }) => id >= 0) : fields;
}

const holdsBlobV2 = ({ storage, children }: LanceField): boolean =>
  storage === 'blob descriptors' || children.some(holdsBlobV2);

/** A manifest has a struct of `data` and `uri` under the extension's name; a data file has a struct without children. */
const isBlobV2 = (metadata: Map<string, string>, children: readonly LanceField[]): boolean =>
  metadata.get(EXTENSION_NAME) === BLOB_V2 || (metadata.has(BLOB_KEY) && children.length === 0);

function parseField(message: StoredField, children: LanceField[]): LanceField {
  const { id, name, logicalType, nullable, metadata, extensionName } = message;
  if (extensionName) metadata.set(EXTENSION_NAME, extensionName);
  const leaf = { id, logicalType, children: [], isPacked: false };
  if (logicalType === 'json' || (logicalType === 'large_binary' && metadata.get(EXTENSION_NAME) === LANCE_JSON)) {
    metadata.set(EXTENSION_NAME, Extension.json);
    return { ...leaf, field: new Field(name, new Utf8(), nullable, metadata), storage: 'JSONB' };
  }
  if (logicalType === 'struct' && isBlobV2(metadata, children)) {
    // These describe the struct, and would mislead a reader of the bytes.
    for (const key of [EXTENSION_NAME, 'ARROW:extension:metadata', ...PACKED_KEYS]) metadata.delete(key);
    return {
      ...leaf,
      logicalType: BLOB_V2,
      field: new Field(name, new Binary(), nullable, metadata),
      storage: 'blob descriptors',
    };
  }
  const isPacked = logicalType === 'struct' && isMarkedPacked(metadata);
  if (isPacked) metadata.set(PACKED_KEY, 'true');
  const fields = children.map(({ field }) => field);
  const type = typeOf(logicalType, fields);
  if (type) checkSize(`a value of \`${name}\``, slotBytes(type), MAX_PAGE_BYTES);
  const field = new Field(name, type ?? new Binary(), nullable, metadata);
  const refusal = type ? undefined : `Marquetry cannot read the Lance type \`${logicalType}\``;
  return { id, field, logicalType, children, isPacked, refusal };
}

function typeOf(logicalType: string, children: Field[]): DataType | undefined {
  if (logicalType === 'struct') return new Struct(children);
  if (children.length !== 1) return children.length === 0 ? leafType(logicalType) : undefined;
  const [item] = children;
  if (/^(large_)?list(\.struct)?$/.test(logicalType)) return new List(item);
  const isMap = logicalType === 'map' && DataType.isStruct(item.type) && item.type.children.length === 2;
  return isMap ? new Map_(item as Map_['children'][0]) : undefined;
}

/** `parent` with other children. A map without its keys or its values is a list. */
export function withOnly(parent: LanceField, children: readonly LanceField[]): LanceField {
  const fields = children.map(({ field }) => field);
  const isPartOfMap = DataType.isMap(parent.field.type) && children[0].children.length < 2;
  const field = isPartOfMap ? withType(parent.field, new List(fields[0])) : withChildren(parent.field, fields);
  return { ...parent, children, field };
}

export function pickFields(fields: readonly LanceField[], projections: readonly Projection[]): LanceField[] {
  return projections.map(({ index, children }) => {
    const field = fields[index];
    return children && field.children.length > 0 ? withOnly(field, pickFields(field.children, children)) : field;
  });
}

/** The ids of `fields` and of all below them. */
export const idsOf = (fields: readonly LanceField[]): Set<number> =>
  new Set(fields.flatMap(({ id, children }) => [id, ...idsOf(children)]));
