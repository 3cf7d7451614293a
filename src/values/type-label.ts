import { DataType, DateUnit, type Field, Type } from 'apache-arrow';
import { Extension, extensionOf } from '../arrow/extension.ts';
import { memoized } from '../io/memoized.ts';
import { valuesType } from '../paths/field.ts';

const TIME_UNITS = ['s', 'ms', 'us', 'ns'];

const EXTENSION_LABELS = new Map<string | undefined, string>(
  Object.entries(Extension).map(([label, name]) => [name, label]),
);

const PLAIN_LABELS: Partial<Record<Type, string>> = {
  [Type.Null]: 'null',
  [Type.Bool]: 'bool',
  [Type.Utf8]: 'string',
  [Type.Binary]: 'binary',
  [Type.Interval]: 'interval',
  [Type.Struct]: 'struct',
  [Type.Union]: 'union',
};

/** A short name for the field's type. A dictionary is only a way to store values, so it goes by their type. */
export const typeLabel: (field: Field) => string = memoized(
  // Every cell that is read asks for its label.
  (field) => EXTENSION_LABELS.get(extensionOf(field)) ?? storageLabel(valuesType(field)),
);

/** Whether the column holds integers, floats or decimals. */
export function isNumeric(field: Field): boolean {
  const type = valuesType(field);
  return DataType.isInt(type) || DataType.isFloat(type) || DataType.isDecimal(type);
}

function storageLabel(type: DataType): string {
  if (DataType.isInt(type)) return `${type.isSigned ? 'int' : 'uint'}${type.bitWidth}`;
  if (DataType.isFloat(type)) return `float${16 << type.precision}`;
  if (DataType.isDecimal(type)) return `decimal(${type.precision},${type.scale})`;
  if (DataType.isFixedSizeBinary(type)) return `binary[${type.byteWidth}]`;
  if (DataType.isDate(type)) return type.unit === DateUnit.DAY ? 'date' : 'date[ms]';
  if (DataType.isTime(type)) return `time[${TIME_UNITS[type.unit]}]`;
  if (DataType.isDuration(type)) return `duration[${TIME_UNITS[type.unit]}]`;
  if (DataType.isTimestamp(type))
    return `timestamp[${TIME_UNITS[type.unit]}${type.timezone ? `, ${type.timezone}` : ''}]`;
  if (DataType.isList(type)) return `list<${typeLabel(type.children[0])}>`;
  if (DataType.isFixedSizeList(type)) return `${typeLabel(type.children[0])}[${type.listSize}]`;
  if (DataType.isMap(type)) return `map<${type.children[0].type.children.map(typeLabel).join(', ')}>`;
  return PLAIN_LABELS[type.typeId] ?? Type[type.typeId].toLowerCase();
}
