import { corrupt } from '../errors.ts';
import { base64Text, decodeText } from './bytes-text.ts';
import type { ContainerValue, Value } from './value.ts';

/**
 * A value as JSON, with numbers digit for digit; on one line unless `indent` is given.
 * What JSON lacks becomes a string: NaN and the infinities, times, UUIDs, map keys, and bytes (in base64).
 * An invalid Variant has no JSON, and throws a DataError.
 */
export function jsonText(value: Value, indent = ''): string {
  return write(value, indent, indent && '\n');
}

/** A whole value as one would paste it: text and scalars bare, bytes in base64, nested values as JSON. */
export function plainText(value: Value): string {
  if (value.kind === 'text') return decodeText(value.bytes);
  if (value.kind === 'bytes') return base64Text(value.bytes);
  return 'text' in value ? value.text : jsonText(value);
}

function write(value: Value, indent: string, margin: string): string {
  if (value.fault) throw corrupt(value.fault);
  switch (value.kind) {
    case 'null':
      return 'null';
    case 'boolean':
      return value.text;
    case 'number':
      return /\d$/.test(value.text) ? value.text : `"${value.text}"`;
    case 'list':
    case 'struct':
    case 'map':
      return writeContainer(value, indent, margin);
    default:
      return JSON.stringify(plainText(value));
  }
}

function writeContainer(value: ContainerValue, indent: string, margin: string): string {
  const [open, close] = value.kind === 'list' ? '[]' : '{}';
  if (value.length === 0) return open + close;
  const inner = margin + indent;
  const items = Array.from({ length: value.length }, (_, index) => {
    const key = value.kind === 'list' ? '' : `${JSON.stringify(value.key(index))}:${indent && ' '}`;
    return inner + key + write(value.item(index), indent, inner);
  });
  return open + items.join(',') + margin + close;
}
