import { DataType, type Decimal, type Field } from 'apache-arrow';
import { valuesType } from '../../paths/field.ts';
import { rangeOf } from '../vector/arithmetic.ts';
import { SlotKind, slotKindOf, type Vector } from '../vector/vector.ts';

/** The values of some rows, as `appendKeys` takes them. */
export interface KeyPart {
  readonly slotKind: number;
  /** Of a number. */
  readonly words: number;
  /** Orders the kinds of value, from 1. */
  readonly tag: number;
  readonly values: number;
  readonly valid: number;
}

/** How many words hold a number of this type, with a sign. */
function wordsFor(field: Field): number {
  if (slotKindOf(field) === SlotKind.boolean) return 1;
  if (slotKindOf(field) === SlotKind.float) return 2;
  if (slotKindOf(field) === SlotKind.bytes || DataType.isInterval(valuesType(field))) return 4;
  // A file's decimals may have more digits than their type says.
  if (DataType.isDecimal(valuesType(field)))
    return slotKindOf(field) === SlotKind.integer ? 2 : (valuesType(field) as Decimal).bitWidth / 32;
  return Math.ceil((rangeOf(field)[1].toString(2).length + 1) / 32);
}

export const partOf = ({ field, values, valid }: Vector, tag = 1, words = wordsFor(field)): KeyPart => ({
  slotKind: slotKindOf(field),
  words,
  tag,
  values,
  valid,
});
