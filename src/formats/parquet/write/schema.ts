// What the footer says of the columns: Parquet's own schema, and Arrow's for what that cannot say.

import { type Field, Message } from 'apache-arrow';
import { makeSchema } from '../../../arrow/batch.ts';
import { frameMessage } from '../../../arrow/frame-message.ts';
import { ParquetKey } from '../../../arrow/parquet-metadata.ts';
import { base64Text } from '../../../values/bytes-text.ts';
import { CONVERTED_TYPES, type ConvertedType, PHYSICAL_TYPES, Repetition } from '../metadata/enums.ts';
import type { SchemaElement } from '../metadata/structs.ts';
import { ARROW_SCHEMA_KEY } from '../schema/arrow-hints.ts';
import type { Plan } from './plan.ts';
import { int32Of } from './storage.ts';

export function schemaElements(columns: readonly Plan[]): SchemaElement[] {
  return [{ name: 'schema', numChildren: columns.length }, ...columns.flatMap(elementsOf)];
}

const convertedType = (name: ConvertedType | undefined): number | undefined => name && CONVERTED_TYPES.indexOf(name);

function elementsOf(plan: Plan): SchemaElement[] {
  // apache-arrow renames the fields of a map, so the name comes from the path.
  const name = plan.path[plan.path.length - 1];
  const { nullable, metadata } = plan.field;
  const repetition = nullable ? Repetition.optional : Repetition.required;
  const own = { name, repetition, fieldId: int32Of(metadata.get(ParquetKey.fieldId)) };
  if (plan.kind === 'leaf') {
    const { physical, width, logical, converted } = plan.storage;
    const typeLength = physical === 'FIXED_LEN_BYTE_ARRAY' ? width : undefined;
    const annotation = { logicalType: logical, convertedType: convertedType(converted), ...logical?.decimal };
    return [{ ...own, type: PHYSICAL_TYPES.indexOf(physical), typeLength, ...annotation }];
  }

  const group = { ...own, numChildren: plan.children.length };
  const below = plan.children.flatMap(elementsOf);
  switch (plan.kind) {
    case 'struct':
      return [group, ...below];
    case 'variant':
      return [{ ...group, logicalType: { variant: { version: 1 } } }, ...below];
    case 'list': {
      const repeated = { name: 'list', repetition: Repetition.repeated, numChildren: 1 };
      return [{ ...group, logicalType: { list: {} }, convertedType: convertedType('LIST') }, repeated, ...below];
    }
    case 'map': {
      const entries = below.with(0, { ...below[0], repetition: Repetition.repeated });
      return [{ ...group, logicalType: { map: {} }, convertedType: convertedType('MAP') }, ...entries];
    }
  }
}

export function keyValues(fields: readonly Field[], metadata: Map<string, string>): { key: string; value: string }[] {
  const arrow = base64Text(frameMessage(Message.from(makeSchema(fields, metadata))));
  return [...metadata, [ARROW_SCHEMA_KEY, arrow]].map(([key, value]) => ({ key, value }));
}
