import { DataType, type Field } from 'apache-arrow';
import { extensionOf } from '../arrow/extension.ts';
import { ParquetKey } from '../arrow/parquet-metadata.ts';
import { memoized } from '../io/memoized.ts';

/** Equal for equal types. apache-arrow's own text leaves out too much, such as a decimal's width. */
export const typeKey: (type: DataType) => string = memoized((type) => {
  if (DataType.isDictionary(type)) return `${type.indices} ${type.isOrdered} of ${typeKey(type.dictionary)}`;
  if (DataType.isDecimal(type)) return `${type} ${type.bitWidth}`;
  if (DataType.isUnion(type)) return `union ${type.mode} ${type.typeIds} ${fieldsKey(type.children)}`;
  if (DataType.isFixedSizeList(type)) return `${type.listSize} of ${fieldsKey(type.children)}`;
  return type.children ? `${type.typeId} ${fieldsKey(type.children)}` : String(type);
});

export const fieldsKey = (fields: readonly Field[]): string =>
  `<${fields.map((field) => `${JSON.stringify([field.name, field.nullable, extensionOf(field), field.metadata.get(ParquetKey.crs)])} ${typeKey(field.type)}`)}>`;
