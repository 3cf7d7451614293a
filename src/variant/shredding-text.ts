// A shredding schema as text: `{kind: string, user: {id: int64}, items: [{price: decimal(9, 2)}], "a b": variant}`.

import { DataError } from '../errors.ts';
import { type ShreddedField, type Shredding, SIMPLE_TYPES, shreddedType } from './shredding.ts';

/** Each level takes up to three of the 250 that a Parquet schema may have. */
const MAX_SHREDDING_DEPTH = 64;

const BARE_NAME = /^[\p{L}\p{N}_]+$/u;
const TOKEN = /"(?:[^"\\]|\\.)*"|[\p{L}\p{N}_]+|\S/gu;

/** On one line, unless `indent` is given. */
export const shreddingText = (shredding: Shredding, indent = ''): string => write(shredding, indent, indent && '\n');

function write(shredding: Shredding, indent: string, margin: string): string {
  if (shredding.type === 'decimal') return `decimal(${shredding.precision}, ${shredding.scale})`;
  if (shredding.type === 'array') return `[${write(shredding.items, indent, margin)}]`;
  if (shredding.type !== 'object') return shredding.type;
  const inner = margin + indent;
  const fields = shredding.fields.map(
    (field) =>
      `${inner}${BARE_NAME.test(field.name) ? field.name : JSON.stringify(field.name)}: ${write(field.shredding, indent, inner)}`,
  );
  return `{${fields.join(indent ? ',' : ', ')}${margin}}`;
}

/** Reads what `shreddingText` writes. Throws a `query` error that says where the text goes wrong. */
export function parseShredding(text: string): Shredding {
  const tokens = [...text.matchAll(TOKEN)];
  let next = 0;
  const peek = (): string => tokens[next]?.[0] ?? '';

  function fail(wanted: string): never {
    const lines = text.slice(0, tokens[next]?.index).split('\n');
    const place = `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
    const found = peek() ? `\`${peek()}\`` : 'the end';
    throw new DataError('query', `The shredding schema has ${found} at ${place}, where it needs ${wanted}.`);
  }

  function accept(token: string): boolean {
    const isNext = peek().toLowerCase() === token;
    if (isNext) next++;
    return isNext;
  }

  function expect(token: string): void {
    if (!accept(token)) fail(`\`${token}\``);
  }

  function integer(after: string): number {
    expect(after);
    return /^\d+$/.test(peek()) ? Number(tokens[next++][0]) : fail('a whole number');
  }

  function name(): string {
    try {
      const read: string = /^".*"$/s.test(peek()) ? JSON.parse(peek()) : BARE_NAME.test(peek()) ? peek() : fail('');
      next++;
      return read;
    } catch {
      return fail("a field's name");
    }
  }

  function fields(depth: number): ShreddedField[] {
    const read: ShreddedField[] = [];
    do {
      if (read.length > 0 && peek() === '}') break;
      const key = name();
      expect(':');
      read.push({ name: key, shredding: schema(depth + 1) });
    } while (accept(','));
    return accept('}') ? read : fail('`,` or `}`');
  }

  function schema(depth: number): Shredding {
    if (depth > MAX_SHREDDING_DEPTH) fail(`to stop nesting, at ${MAX_SHREDDING_DEPTH} levels`);
    if (accept('{')) return { type: 'object', fields: fields(depth) };
    if (accept('[')) {
      const items = schema(depth + 1);
      expect(']');
      return { type: 'array', items };
    }
    if (accept('decimal')) {
      const [precision, scale] = [integer('('), integer(',')];
      expect(')');
      return { type: 'decimal', precision, scale };
    }
    return {
      type: SIMPLE_TYPES.find(accept) ?? fail(`\`{\`, \`[\`, decimal(p, s) or one of ${SIMPLE_TYPES.join(', ')}`),
    };
  }

  const shredding = schema(0);
  if (peek()) fail('to end');
  shreddedType(shredding);
  return shredding;
}
