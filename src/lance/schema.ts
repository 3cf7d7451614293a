import { Binary, DataType, Field, List, Map_, Struct } from 'apache-arrow';
import { EXTENSION_NAME } from '../arrow/extension.ts';
import { withChildren, withType } from '../arrow/fields.ts';
import { corrupt, overLimit } from '../errors.ts';
import { checkFieldCount, checkSize, MAX_PAGE_BYTES, MAX_SCHEMA_DEPTH } from '../limits.ts';
import type { Projection } from '../table/projection.ts';
import { slotBytes } from './arrays.ts';
import { leafType } from './logical-type.ts';
import type { Message } from './protobuf.ts';

/** A field as Lance knows it. A dataset's fields are matched to those of its files by `id`. */
export interface LanceField {
  readonly id: number;
  readonly field: Field;
  readonly logicalType: string;
  /** A vector has none: its items are part of its value. */
  readonly children: readonly LanceField[];
  readonly isPacked: boolean;
  /** Why the field cannot be read, which does not stop the others. */
  readonly refusal?: string;
}

export const PACKED_KEY = 'packed';
const PACKED_KEYS = [PACKED_KEY, 'lance-encoding:packed'];
const BLOB_V2 = 'lance.blob.v2';
const TOP = -1;

export const isMarkedPacked = (metadata: Map<string, string>): boolean =>
  PACKED_KEYS.some((key) => /^(true|1|on|yes|y)$/i.test(metadata.get(key) ?? ''));

export const isList = (type: DataType): boolean => DataType.isList(type) || DataType.isMap(type);

/** Builds the tree from `lance.file.Field` messages, each of which names its parent. */
export function parseFields(messages: readonly Message[]): LanceField[] {
  checkFieldCount(messages.length);
  const byParent = new Map<number, Message[]>();
  const ids = new Set<number>();
  for (const message of messages) {
    const [[id = 0], [parent = 0]] = [message.int32s(3), message.int32s(4)];
    if (id >= 0 && ids.has(id)) throw corrupt(`two fields have the id ${id}`);
    if (parent !== TOP && !ids.has(parent)) throw corrupt(`the field \`${message.text(2)}\` has no parent`);
    ids.add(id);
    const siblings = byParent.get(parent) ?? [];
    siblings.push(message);
    byParent.set(parent, siblings);
  }
  const build = (parent: number, depth: number): LanceField[] =>
    (byParent.get(parent) ?? []).map((message) => {
      if (depth >= MAX_SCHEMA_DEPTH) throw overLimit(`the schema is more than ${MAX_SCHEMA_DEPTH} levels deep`);
      const [id = 0] = message.int32s(3);
      return parseField(message, id, id < 0 ? [] : build(id, depth + 1));
    });
  return build(TOP, 0);
}

function parseField(message: Message, id: number, children: LanceField[]): LanceField {
  const [name, logicalType, metadata] = [message.text(2), message.text(5), message.textMap(10)];
  if (message.text(9)) metadata.set(EXTENSION_NAME, message.text(9));
  const isPacked = logicalType === 'struct' && isMarkedPacked(metadata);
  if (isPacked) metadata.set(PACKED_KEY, 'true');
  const fields = children.map(({ field }) => field);
  const type = typeOf(logicalType, fields);
  if (type) checkSize(`a value of \`${name}\``, slotBytes(type), MAX_PAGE_BYTES);
  const field = new Field(name, type ?? new Binary(), message.count(6) !== 0, metadata);
  const unknown = metadata.get(EXTENSION_NAME) === BLOB_V2 ? BLOB_V2 : type ? undefined : logicalType;
  const refusal = unknown === undefined ? undefined : `Marquetry cannot read the Lance type \`${unknown}\``;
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
