import { DataType, type Field } from 'apache-arrow';
import { valuesType } from '../../src/paths/field.ts';
import { nameText } from '../../src/paths/text.ts';
import { isNumeric } from '../../src/values/type-label.ts';

/** A filter over this file's own columns, to show the language by. */
export function exampleFilter(fields: readonly Field[]): string {
  const number = fields.findLast(isNumeric);
  const text = fields.find((field) => DataType.isUtf8(valuesType(field)));
  const terms = [number && `${nameText(number.name)} > 10`, text && `${nameText(text.name)} like 'a%'`];
  return terms.filter(Boolean).join(' and ') || `${nameText(fields[0]?.name ?? 'name')} is not null`;
}
