import { DataType, DateUnit, type Field } from 'apache-arrow';
import { Extension, extensionOf } from '../../arrow/extension.ts';
import { valuesType } from '../../paths/field.ts';
import { nanosecondsIn } from '../language/literal.ts';
import { DAY } from '../language/temporal.ts';

/** Types whose values can be compared with each other, in the order in which a Variant's are sorted. */
export const FAMILIES = ['boolean', 'number', 'text', 'bytes', 'instant', 'time', 'span', 'uuid'] as const;

/** A stored integer stands for itself × `factor` × 10^-`scale`. Times count nanoseconds. */
export interface Family {
  readonly name: (typeof FAMILIES)[number];
  readonly factor: bigint;
  readonly scale: number;
}

/** Undefined for a type without an order. */
export function familyOf(field: Field): Family | undefined {
  const type = valuesType(field);
  const family = (name: Family['name'], factor = 1n, scale = 0): Family => ({ name, factor, scale });
  if (DataType.isBool(type)) return family('boolean');
  if (DataType.isInt(type) || DataType.isFloat(type)) return family('number');
  if (DataType.isDecimal(type)) return family('number', 1n, type.scale);
  if (DataType.isUtf8(type)) return family('text');
  if (extensionOf(field) === Extension.uuid) return family('uuid');
  if (DataType.isBinary(type) || DataType.isFixedSizeBinary(type)) return family('bytes');
  if (DataType.isDate(type)) return family('instant', type.unit === DateUnit.DAY ? DAY : 1_000_000n);
  if (DataType.isTimestamp(type)) return family('instant', nanosecondsIn(type.unit));
  if (DataType.isTime(type)) return family('time', nanosecondsIn(type.unit));
  if (DataType.isDuration(type)) return family('span', nanosecondsIn(type.unit));
  return DataType.isInterval(type) ? family('span') : undefined;
}
