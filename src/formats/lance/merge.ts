// Each leaf decodes to a top-level array with only itself inside. These are joined into the fields that were asked for.

import { type Data, DataType } from 'apache-arrow';
import { withParts } from '../../arrow/array.ts';
import { nullsOf } from '../../arrow/nulls.ts';
import { corrupt, unsupported } from '../../errors.ts';
import { isList, type LanceField } from './schema.ts';

/** An array, and the field of the file that it has the shape of. */
export interface LeafArray {
  readonly stored: LanceField;
  readonly data: Data;
}

/** An array of `length` rows for each of `fields`; all null where no leaf array holds it. */
export function mergeLeafArrays(
  fields: readonly LanceField[],
  leafArrays: readonly LeafArray[],
  length: number,
): Data[] {
  const byId = new Map<number, LeafArray[]>(fields.map(({ id }) => [id, []]));
  for (const leafArray of leafArrays) byId.get(leafArray.stored.id)?.push(leafArray);
  return fields.map((field) => mergeField(field, byId.get(field.id) ?? [], length));
}

function mergeField({ field: { name, type }, children }: LanceField, leafArrays: LeafArray[], length: number): Data {
  if (leafArrays.length === 0) return nullsOf(type, length);
  for (const { data, stored } of leafArrays) {
    if (data.length !== length) throw corrupt(`the columns disagree on the length of \`${name}\``);
    if (shapeOf(data.type) !== shapeOf(type))
      throw unsupported(`the field \`${name}\` is stored as \`${stored.logicalType}\`, which is not its type`);
  }
  const first = leafArrays[0].data;
  if (DataType.isFixedSizeList(type) || !type.children) return withParts(first, { type });
  const inner = leafArrays.flatMap(({ stored, data }) =>
    stored.children.map((child, i) => ({ stored: child, data: data.children[i] })),
  );
  return withParts(first, { type, children: mergeLeafArrays(children, inner, first.valueOffsets?.[length] ?? length) });
}

/** A type, apart from the fields inside it. */
const shapeOf = (type: DataType): string => (isList(type) ? 'list' : DataType.isStruct(type) ? 'struct' : String(type));
