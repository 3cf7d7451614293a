import { DataType, Field, FixedSizeList, List, Map_, Struct } from 'apache-arrow';

export const withType = (field: Field, type: DataType): Field =>
  type === field.type ? field : new Field(field.name, type, field.nullable, field.metadata);

/** A struct, list or map type like `type`, with other children. */
export function nestedLike(type: DataType, children: Field[]): DataType {
  if (children.length === type.children.length && children.every((child, i) => child === type.children[i])) return type;
  if (DataType.isFixedSizeList(type)) return new FixedSizeList(type.listSize, children[0]);
  if (DataType.isMap(type)) return new Map_(children[0], type.keysSorted);
  return DataType.isList(type) ? new List(children[0]) : new Struct(children);
}

export const withChildren = (field: Field, children: Field[]): Field =>
  withType(field, nestedLike(field.type, children));
