// Sorts the values of a Variant into ordinary arrays, so that all else is written once, for those.

import { type Data, type DataType, Decimal, Field } from 'apache-arrow';
import { makeArray } from '../../arrow/array.ts';
import { newBitmap } from '../../arrow/bitmap.ts';
import { throughDictionary, validIndices } from '../../arrow/take-indices.ts';
import { isVariant, TYPED, VALUE } from '../../arrow/variant-field.ts';
import { BinaryBuilder } from '../../variant/binaries.ts';
import { codeAt, contentAt, endOf } from '../../variant/cursor.ts';
import { scaleAt } from '../../variant/scalars.ts';
import { childOf, typedCode } from '../../variant/shape.ts';
import { type Shredding, typedField } from '../../variant/shredding.ts';
import { Code, isDecimalCode, MAX_DECIMAL_DIGITS, PAYLOAD_BYTES, TYPE_NAMES } from '../../variant/types.ts';
import { identityIndices, type SelectedVector, vectorOf } from './selected-vector.ts';

export const MISSING = -1;

/** What a path reader gives for a Variant, with the type of each slot. */
export interface VariantParts {
  /** A `Code`, or MISSING. Any boolean may be `Code.true`. */
  readonly codes: Int8Array;
  readonly residual: SelectedVector;
  readonly typed?: SelectedVector;
}

export function variantParts(data: Data): VariantParts {
  const present = validIndices(data, identityIndices(data.length));
  const [residual, typed] = data.children
    .slice(1)
    .map((child, i) => vectorOf(data.type.children[i + 1], child, present));
  const shredded = typed ? typedCode(typed.entries.type) : MISSING;
  const { values: bytes, valueOffsets: offsets } = residual.entries;
  const codes = new Int8Array(data.length);
  for (let slot = 0; slot < codes.length; slot++) {
    const row = residual.indices[slot];
    if (typed && typed.indices[slot] >= 0) codes[slot] = shredded;
    else if (row < 0) codes[slot] = present[slot] < 0 ? MISSING : Code.null;
    else codes[slot] = endOf(bytes, offsets[row], offsets[row + 1]) < 0 ? MISSING : codeAt(bytes, offsets[row]);
  }
  return { codes, residual, typed };
}

/** The vectors of any column. Those of a Variant leave out its nulls, objects and arrays. */
export const vectorsOf = (field: Field, data: Data): SelectedVector[] =>
  isVariant(field) ? scalarVectors(variantParts(data)) : [vectorOf(field, data)];

export function scalarVectors(parts: VariantParts): SelectedVector[] {
  const { typed } = parts;
  if (!typed || typedCode(typed.entries.type) >= Code.object) return residualVectors(parts);
  return [...residualVectors(parts), { ...typed, field: shreddedField(typed.entries.type) }];
}

/** The scalars that are not shredded, with one array for each type. */
export function residualVectors({ codes, residual, typed }: VariantParts): SelectedVector[] {
  const { values: bytes, valueOffsets: offsets } = residual.entries;
  const groups = new Map<number, { indices: Int32Array; starts: number[] }>();
  // Rows that share an entry of a dictionary share its copy too.
  const copies = new Int32Array(residual.entries.length).fill(-1);
  for (let slot = 0; slot < codes.length; slot++) {
    const code = codes[slot] === Code.false ? Code.true : codes[slot];
    if (code <= Code.null || code >= Code.object || (typed && typed.indices[slot] >= 0)) continue;
    const row = residual.indices[slot];
    const key = isDecimalCode(code) ? code + 256 * scaleAt(bytes, offsets[row]) : code;
    let group = groups.get(key);
    if (!group) {
      group = { indices: new Int32Array(codes.length).fill(-1), starts: [] };
      groups.set(key, group);
    }
    if (copies[row] < 0) copies[row] = group.starts.push(offsets[row]) - 1;
    group.indices[slot] = copies[row];
  }
  return [...groups].map(([key, { indices, starts }]): SelectedVector => {
    const field = fieldOf(key % 256, key >> 8);
    return { field, entries: copyOut(key % 256, field.type, bytes, starts), indices };
  });
}

/** How many of its shredded fields each object has. */
export function fieldCounts(typed: Data, indices: Int32Array): Int32Array {
  const counts = new Int32Array(indices.length);
  const [object, rows] = throughDictionary(typed, indices);
  for (const child of object.children) {
    const [group, within] = throughDictionary(child, rows);
    const forms = [VALUE, TYPED]
      .flatMap((name) => childOf(group, name) ?? [])
      .map((form) => validIndices(form, within));
    for (let row = 0; row < counts.length; row++) if (forms[0][row] >= 0 || forms[1]?.[row] >= 0) counts[row]++;
  }
  return counts;
}

/** The field of the vector for a `typed_value` of this type. */
export const shreddedField = (type: DataType): Field => fieldOf(typedCode(type), (type as Partial<Decimal>).scale ?? 0);

const fields = new Map<number, Field>();

/** Always the same object for a type, so that what is worked out for it can be kept. */
function fieldOf(code: number, scale: number): Field {
  let field = fields.get(code + 256 * scale);
  if (!field) {
    field = isDecimalCode(code)
      ? new Field('', new Decimal(scale, MAX_DECIMAL_DIGITS, 128), true)
      : (typedField({ type: TYPE_NAMES[code] } as Shredding) as Field).clone({ name: '' });
    fields.set(code + 256 * scale, field);
  }
  return field;
}

/** Variant stores numbers as Arrow does, but for the width of its decimals. */
function copyOut(code: number, type: DataType, bytes: Uint8Array, starts: readonly number[]): Data {
  if (code === Code.string || code === Code.binary) {
    const builder = new BinaryBuilder();
    for (const at of starts) builder.append(bytes, contentAt(bytes, at), endOf(bytes, at, bytes.length));
    return builder.finish(type);
  }
  if (code === Code.true) {
    const bits = newBitmap(starts.length);
    for (const [row, at] of starts.entries()) bits[row >>> 3] |= +(codeAt(bytes, at) === Code.true) << (row & 7);
    return makeArray({ type, length: starts.length, values: bits });
  }
  const skipped = isDecimalCode(code) ? 2 : 1;
  const stored = 1 + PAYLOAD_BYTES[code] - skipped;
  const width = isDecimalCode(code) ? 16 : stored;
  const out = new Uint8Array(starts.length * width);
  for (let row = 0; row < starts.length; row++) {
    const from = starts[row] + skipped;
    const sign = bytes[from + stored - 1] > 127 ? 255 : 0;
    for (let i = 0; i < width; i++) out[row * width + i] = i < stored ? bytes[from + i] : sign;
  }
  return makeArray({ type, length: starts.length, values: new type.ArrayType(out.buffer) });
}
