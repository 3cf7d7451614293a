import { DataType, type Field, type Schema } from 'apache-arrow';
import { isVariant } from '../../arrow/variant-field.ts';
import { pathField } from '../../paths/field.ts';
import { pathText } from '../../paths/text.ts';
import type { ColumnPath } from '../../table/path.ts';
import { typeLabel } from '../../values/type-label.ts';
import { type PathReader, pathReader } from '../path-reader.ts';
import { isVector } from './columns/lists.ts';
import type { ColumnProfile } from './profile.ts';

/** A path that is to be profiled. */
export interface Subject extends PathReader, Pick<ColumnProfile, 'type' | 'unit'> {
  readonly name: string;
}

export async function subjectOf(schema: Schema, path: ColumnPath): Promise<Subject> {
  const reader = await pathReader(schema, path);
  const { field, needs } = reader;
  const isWholeColumn = path.steps.length === 0 && !isVariant(field);
  return {
    ...reader,
    needs: isWholeColumn && !isVector(field) ? [[path.column, ...firstLeaf(field)]] : needs,
    name: pathText(schema.fields, path),
    type: typeLabel(pathField(schema.fields, path)),
    unit: path.steps.some((step) => typeof step === 'object') ? 'items' : 'rows',
  };
}

/** The nulls of a struct, and the lengths of a list, can be had from any one leaf. */
function firstLeaf(field: Field): number[] {
  const { type } = field;
  const isOpen = DataType.isStruct(type) || DataType.isList(type) || DataType.isFixedSizeList(type);
  return isOpen && type.children.length > 0 && !isVariant(field) ? [0, ...firstLeaf(type.children[0])] : [];
}
