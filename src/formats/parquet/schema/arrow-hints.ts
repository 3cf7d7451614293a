// Arrow's writers keep their own schema under ARROW:schema. It is followed only where it fits what is stored,
// and never changes a value: units stay as they are stored.

import { DataType, Dictionary, Duration, Field, FixedSizeList, Int32, Timestamp } from 'apache-arrow';
import { EXTENSION_NAME } from '../../../arrow/extension.ts';
import { isBytes } from '../../../arrow/fields.ts';
import { MessageKind, parseMessage } from '../../../arrow/message.ts';
import { isInt96 } from '../../../arrow/parquet-metadata.ts';
import { readSchema } from '../../../arrow/stored-schema.ts';
import { type Node, withNodes } from './nodes.ts';

export const ARROW_SCHEMA_KEY = 'ARROW:schema';

/** Where our writer keeps what it must hide from pyarrow: the size of a list that has nulls, and its extension type. */
export const HintKey = { listSize: 'marquetry:list_size', extension: 'marquetry:extension_name' } as const;

export function applyArrowHints(nodes: readonly Node[], encoded: string | undefined): readonly Node[] {
  return encoded ? hintAll(nodes, decodeFields(encoded)) : nodes;
}

function decodeFields(encoded: string): Field[] {
  try {
    const text = atob(encoded);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const { kind, header } = parseMessage(bytes);
    return kind === MessageKind.schema ? readSchema(header).fields.map(({ field }) => field) : [];
  } catch {
    // The stored types are enough to read the file.
    return [];
  }
}

function hintAll(nodes: readonly Node[], hints: readonly Field[]): Node[] {
  // A tool that rewrote the file may have dropped or moved columns and kept the key.
  let byName: Map<string, Field> | undefined;
  const named = (name: string): Field | undefined => {
    byName ??= new Map(hints.toReversed().map((hint) => [hint.name, hint]));
    return byName.get(name);
  };
  return nodes.map((node, i) => {
    const { name } = node.field;
    const hint = hints[i]?.name === name ? hints[i] : named(name);
    return hint ? hinted(node, hint) : node;
  });
}

function withHiddenParts(hint: Field): Field {
  const [size, extension] = [hint.metadata.get(HintKey.listSize), hint.metadata.get(HintKey.extension)];
  if (!size && !extension) return hint;
  const metadata = new Map(hint.metadata);
  for (const key of Object.values(HintKey)) metadata.delete(key);
  if (extension) metadata.set(EXTENSION_NAME, extension);
  const isFixed = DataType.isList(hint.type) && /^\d{1,7}$/.test(size ?? '');
  const type = isFixed ? new FixedSizeList(Number(size), hint.type.children[0]) : hint.type;
  return new Field(hint.name, type, hint.nullable, metadata);
}

function hinted(node: Node, given: Field): Node {
  const hint = withHiddenParts(given);
  const hints: Field[] = hint.type.children ?? [];
  let result = node;
  if (node.kind === 'struct') result = withNodes(node, hintAll(node.children, hints));
  if (node.kind === 'list' && hints.length === 1) result = withNodes(node, [hinted(node.children[0], hints[0])]);

  const { name, nullable, metadata } = result.field;
  const type = hintedType(result.field.type, hint);
  if (type === result.field.type && hint.metadata.size === 0) return result;
  return { ...result, field: new Field(name, type, nullable, new Map([...hint.metadata, ...metadata])) };
}

function hintedType(stored: DataType, field: Field): DataType {
  const hint: DataType = field.type;
  // Our copy of INT96 is stored as instants, and reads back as the original did.
  if (DataType.isTimestamp(stored) && isInt96(field)) return new Timestamp(stored.unit);
  if (DataType.isTimestamp(stored) && DataType.isTimestamp(hint) && stored.timezone && hint.timezone) {
    return new Timestamp(stored.unit, hint.timezone);
  }
  if (DataType.isInt(stored) && stored.bitWidth === 64 && DataType.isDuration(hint)) return new Duration(hint.unit);
  if (DataType.isList(stored) && DataType.isFixedSizeList(hint) && hint.listSize > 0) {
    return new FixedSizeList(hint.listSize, stored.children[0]);
  }
  // Each row group has a dictionary of its own, which the hint's index type may be too narrow for.
  if (isBytes(stored) && DataType.isDictionary(hint)) {
    return new Dictionary(stored, new Int32(), null, hint.isOrdered);
  }
  return stored;
}
