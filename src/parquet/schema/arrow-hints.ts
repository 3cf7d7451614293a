// Arrow's writers keep their own schema under ARROW:schema. It is followed only where it fits what is stored,
// and never changes a value: units stay as they are stored.

import { DataType, Dictionary, Duration, Field, FixedSizeList, Int32, Timestamp } from 'apache-arrow';
import { MessageKind, parseMessage } from '../../arrow/message.ts';
import { readSchema } from '../../arrow/stored-schema.ts';
import { type Node, withNodes } from './nodes.ts';

export const ARROW_SCHEMA_KEY = 'ARROW:schema';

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

function hinted(node: Node, hint: Field): Node {
  const hints: Field[] = hint.type.children ?? [];
  let result = node;
  if (node.kind === 'struct') result = withNodes(node, hintAll(node.children, hints));
  if (node.kind === 'list' && hints.length === 1) result = withNodes(node, [hinted(node.children[0], hints[0])]);

  const { name, nullable, metadata } = result.field;
  const type = hintedType(result.field.type, hint.type);
  if (type === result.field.type && hint.metadata.size === 0) return result;
  return { ...result, field: new Field(name, type, nullable, new Map([...hint.metadata, ...metadata])) };
}

function hintedType(stored: DataType, hint: DataType): DataType {
  if (DataType.isTimestamp(stored) && DataType.isTimestamp(hint) && stored.timezone && hint.timezone) {
    return new Timestamp(stored.unit, hint.timezone);
  }
  if (DataType.isInt(stored) && stored.bitWidth === 64 && DataType.isDuration(hint)) return new Duration(hint.unit);
  if (DataType.isList(stored) && DataType.isFixedSizeList(hint) && hint.listSize > 0) {
    return new FixedSizeList(hint.listSize, stored.children[0]);
  }
  // Each row group has a dictionary of its own, which the hint's index type may be too narrow for.
  if ((DataType.isUtf8(stored) || DataType.isBinary(stored)) && DataType.isDictionary(hint)) {
    return new Dictionary(stored, new Int32(), null, hint.isOrdered);
  }
  return stored;
}
