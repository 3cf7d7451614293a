import { DataType, Field, FixedSizeList, List, Map_, Struct } from 'apache-arrow';

export const withType = (field: Field, type: DataType): Field =>
  type === field.type ? field : new Field(field.name, type, field.nullable, field.metadata);

export const withMetadata = ({ name, type, nullable, metadata }: Field, key: string, value: string): Field =>
  new Field(name, type, nullable, new Map(metadata).set(key, value));

/** A dictionary is only a way to store values of this type. */
export const entryType = (type: DataType): DataType => (DataType.isDictionary(type) ? type.dictionary : type);

/** Text and binary, whose values lie between offsets. */
export const isBytes = (type: DataType): boolean => DataType.isUtf8(type) || DataType.isBinary(type);

/** A struct, list or map type like `type`, with other children. */
export function nestedLike(type: DataType, children: Field[]): DataType {
  if (children.length === type.children.length && children.every((child, i) => child === type.children[i])) return type;
  if (DataType.isFixedSizeList(type)) return new FixedSizeList(type.listSize, children[0]);
  if (DataType.isMap(type)) return new Map_(children[0], type.keysSorted);
  return DataType.isList(type) ? new List(children[0]) : new Struct(children);
}

export const withChildren = (field: Field, children: Field[]): Field =>
  withType(field, nestedLike(field.type, children));
