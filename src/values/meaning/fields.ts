// What a file's metadata says that its columns stand for.

import { DataType, type Field, type Schema } from 'apache-arrow';
import { extensionOf } from '../../arrow/extension.ts';
import { withChildren, withMetadata } from '../../arrow/fields.ts';
import { hasAnnotation } from '../../arrow/parquet-metadata.ts';
import { memoized } from '../../io/memoized.ts';
import { valuesType } from '../../paths/field.ts';
import { typeLabel } from '../type-label.ts';

/** Where `explainedFields` puts what the schema's own metadata says of a field. */
export const MeaningKey = { labels: 'marquetry:labels', geometry: 'marquetry:geometry' } as const;

/** Nothing in it is checked. */
// biome-ignore lint/suspicious/noExplicitAny: every step into it is guarded.
type Json = any;

export function parseMetadata(text: string | undefined): Json {
  try {
    return JSON.parse(text ?? 'null');
  } catch {
    // The stored values are shown as they are.
    return undefined;
  }
}

export const extensionMetadata = (field: Field): Json => parseMetadata(field.metadata.get('ARROW:extension:metadata'));

/** See https://huggingface.co/docs/datasets/about_dataset_features */
function withLabels(field: Field, feature: Json): Field {
  if (!feature) return field;
  const { type } = field;
  if (feature._type === 'ClassLabel' && Array.isArray(feature.names))
    return DataType.isInt(type)
      ? withMetadata(field, MeaningKey.labels, JSON.stringify(feature.names.map(String)))
      : field;
  const inner = typeof feature._type === 'string' ? feature.feature : Array.isArray(feature) ? feature[0] : undefined;
  if (DataType.isList(type) || DataType.isFixedSizeList(type))
    return withChildren(field, [withLabels(type.children[0], inner)]);
  if (!DataType.isStruct(type)) return field;
  // A Sequence of a struct is stored as a struct of lists.
  const children = type.children.map((child) => withLabels(child, inner ? [inner[child.name]] : feature[child.name]));
  return withChildren(field, children);
}

/** A schema's fields, each with what the `huggingface` and `geo` keys say of it. */
export const explainedFields = memoized(({ fields, metadata }: Schema): Field[] => {
  if (!metadata.has('huggingface') && !metadata.has('geo')) return fields;
  const features = parseMetadata(metadata.get('huggingface'))?.info?.features;
  const geometries = parseMetadata(metadata.get('geo'))?.columns;
  return fields.map((field) => {
    const encoding = geometries?.[field.name]?.encoding;
    if (typeof encoding === 'string') return withMetadata(field, MeaningKey.geometry, encoding.toLowerCase());
    return withLabels(field, features?.[field.name]);
  });
});

/** `wkb`, or the name of a GeoArrow layout such as `point`. See https://geoparquet.org and https://geoarrow.org */
export function geometryEncoding(field: Field): string | undefined {
  if (hasAnnotation(field, 'GEOMETRY') || hasAnnotation(field, 'GEOGRAPHY')) return 'wkb';
  const extension = /^(?:geoarrow|ogc)\.(wkb|(?:multi)?(?:point|linestring|polygon))$/.exec(extensionOf(field) ?? '');
  return field.metadata.get(MeaningKey.geometry) ?? extension?.[1];
}

/** What a field's own values stand for, where that is not their type. */
export function meaningLabel(field: Field): string | undefined {
  if (field.metadata.has(MeaningKey.labels)) return 'label';
  if (geometryEncoding(field)) return 'geometry';
  const extension = extensionOf(field);
  if (extension === 'pandas.period') return `period[${extensionMetadata(field)?.freq}]`;
  if (extension === 'pandas.interval') return 'interval';
  return extension === 'lance.bfloat16' ? 'bfloat16' : undefined;
}

/** The type that a heading shows. */
export function shownType(field: Field): string {
  const type = valuesType(field);
  const own = meaningLabel(field);
  if (own) return own;
  if (DataType.isList(type)) return `list<${shownType(type.children[0])}>`;
  return DataType.isFixedSizeList(type) ? `${shownType(type.children[0])}[${type.listSize}]` : typeLabel(field);
}
