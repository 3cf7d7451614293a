// Kept apart from the rest of the Variant code, which loads on demand.

import { Binary, type DataType, Field, Struct } from 'apache-arrow';
import { EXTENSION_NAME, Extension, extensionOf } from './extension.ts';
import { entryType } from './fields.ts';

export const METADATA = 'metadata';
export const VALUE = 'value';
export const TYPED = 'typed_value';

export const isVariant = (field: Field): boolean => extensionOf(field) === Extension.variant;

/** Whether it holds the records of JSON, or was written from those. */
export const isRecordField = (field: Field): boolean => field.name === 'record' && isVariant(field);

/** The struct that an export has beside JSON's records, with the same values as typed columns. */
export const TYPED_RECORDS = 'record as columns';

/** Whether the field is a Variant, or holds one at any depth. */
export function hasVariant(field: Field): boolean {
  const { children } = entryType(field.type);
  return isVariant(field) || (children ?? []).some(hasVariant);
}

/** The struct of a Variant whose shredded part, if it has one, is `typed`. */
export function variantType(typed?: Field, metadata: DataType = new Binary(), value: DataType = new Binary()): Struct {
  const fields = [new Field(METADATA, metadata, false), new Field(VALUE, value, typed !== undefined)];
  return new Struct(typed ? [...fields, typed] : fields);
}

/** A field that Arrow's readers, and ours, know to hold Variants. */
export const variantField = (name: string, type: DataType = variantType()): Field =>
  new Field(name, type, true, new Map([[EXTENSION_NAME, Extension.variant]]));

const PATH_MARK = 'marquetry:path';

/** The field of a path into a Variant. Its nulls are mostly keys that a row lacks, not missing rows. */
export function variantPathField(name: string, type?: DataType): Field {
  const field = variantField(name, type);
  field.metadata.set(PATH_MARK, 'true');
  return field;
}

export const isPathField = (field: Field): boolean => field.metadata.has(PATH_MARK);
