// The `Value` of one row of a Variant column, read from its shredded columns and its bytes as they stand.

import { type Data, DataType, type Field } from 'apache-arrow';
import { isValidAt } from '../arrow/take-indices.ts';
import { isPathField, METADATA, TYPED, VALUE } from '../arrow/variant-field.ts';
import { compareBytes } from '../io/compare-bytes.ts';
import { memoized } from '../io/memoized.ts';
import { utf8 } from '../io/utf8.ts';
import { decodeText, uuidText } from '../values/bytes-text.ts';
import { valueAt } from '../values/read.ts';
import type { ContainerValue, Value } from '../values/value.ts';
import { badLineAt } from './bad-line.ts';
import { bytesValue } from './bytes-value.ts';
import { codeAt, itemAt, keyIdAt, lengthAt } from './cursor.ts';
import { BOTH_FORMS, metadataFault, NO_METADATA, RESIDUAL_NOT_OBJECT, valueFault } from './faults.ts';
import { Keys } from './keys.ts';
import { bytesAt, checkVariantType, childOf, entryAt, positionOf, typedCode } from './shape.ts';
import { Code, TYPE_NAMES } from './types.ts';

const INVALID = 'invalid';
const NO_BYTES = new Uint8Array(0);

const invalid = (fault: string, bytes: Uint8Array = NO_BYTES): Value => ({
  kind: 'bytes',
  type: INVALID,
  bytes,
  fault,
});

const checkedTypes = new WeakSet<DataType>();

export function variantValueAt(field: Field, data: Data, row: number): Value {
  if (!checkedTypes.has(data.type)) checkVariantType(data.type);
  checkedTypes.add(data.type);
  const metadata = bytesAt(childOf(data, METADATA), row);
  const keys = new Keys();
  const hasKeys = metadata !== undefined && keys.pointAt(metadata);
  if (!isValidAt(data, row)) {
    // A path's null keeps the metadata of the row that it was looked for in, and the value too if that is damaged.
    if (!metadata || !isPathField(field)) return { kind: 'null', type: 'variant', lack: 'missing' };
    if (hasKeys && !bytesAt(childOf(data, VALUE), row)) return { kind: 'null', type: 'variant', lack: 'absent' };
  }
  if (hasKeys) return isValidAt(data, row) ? groupValue(data, row, keys) : damagedValue(data, row, keys);
  const line = badLineAt(data, row);
  if (line) return { kind: 'text', type: INVALID, bytes: line.raw, fault: line.cause };
  return invalid(metadata ? metadataFault(metadata) : NO_METADATA, bytesAt(childOf(data, VALUE), row));
}

function damagedValue(data: Data, row: number, keys: Keys): Value {
  const bytes = bytesAt(childOf(data, VALUE), row) as Uint8Array;
  return invalid(valueFault(bytes, 0, bytes.length, keys) || 'the row is not a valid Variant', bytes);
}

const isForm = ({ name }: Field): boolean => name === VALUE || name === TYPED;

const isFilled = (group: Data, row: number): boolean =>
  isValidAt(group, row) && group.children.some((part, at) => isForm(group.type.children[at]) && entryAt(part, row));

function groupValue(group: Data, row: number, keys: Keys): Value {
  if (!isFilled(group, row)) return { kind: 'null', type: 'null', origin: 'residual' };
  const bytes = bytesAt(childOf(group, VALUE), row);
  const fault = bytes && valueFault(bytes, 0, bytes.length, keys);
  if (fault) return invalid(fault, bytes);
  const entry = entryAt(childOf(group, TYPED), row);
  if (!entry) return bytesValue(bytes as Uint8Array, 0, keys);

  const [typed, at] = entry;
  const code = typedCode(typed.type);
  if (code === Code.object)
    return bytes && codeAt(bytes, 0) !== code
      ? invalid(RESIDUAL_NOT_OBJECT, bytes)
      : objectValue(typed, at, bytes ?? NO_BYTES, keys);
  if (bytes) return invalid(BOTH_FORMS, bytes);
  const marks = { type: TYPE_NAMES[code], origin: 'shredded' } as const;
  if (code === Code.uuid)
    return { kind: 'uuid', ...marks, text: uuidText(typed.values.subarray(at * 16, at * 16 + 16)) };
  if (!DataType.isList(typed.type))
    return { ...valueAt(group.type.children[positionOf(group.type, TYPED)], typed, at), ...marks };
  const first = typed.valueOffsets[at];
  const item = (index: number): Value => groupValue(typed.children[0], first + index, keys);
  return { kind: 'list', ...marks, length: typed.valueOffsets[at + 1] - first, key: String, item };
}

/** A field of a partly shredded object: a child of `typed_value`, or a field of `value`. */
interface Entry {
  readonly name: Uint8Array;
  readonly group?: Data;
  readonly index: number;
}

// A list may hold very many objects of one struct.
const entriesOf = memoized(({ type, children }: Data): Entry[] =>
  children.map((group, index) => ({ name: utf8(type.children[index].name), group, index })).sort(byName),
);

const byName = (a: Entry, b: Entry): number => compareBytes(a.name, b.name);

function objectValue(struct: Data, row: number, rest: Uint8Array, keys: Keys): ContainerValue {
  const all = [...entriesOf(struct)];
  for (let index = 0, length = rest.length > 0 ? lengthAt(rest, 0) : 0; index < length; index++)
    all.push({ name: keys.name(keyIdAt(rest, 0, index)), index });
  // The sort is stable, so a shredded key comes before, and hides, the same key in `value`.
  if (rest.length > 0) all.sort(byName);
  const entries: Entry[] = [];
  const absent: Entry[] = [];
  for (const [at, entry] of all.entries()) {
    if (entry.group) (isFilled(entry.group, row) ? entries : absent).push(entry);
    else if (!(all[at - 1]?.group && byName(all[at - 1], entry) === 0)) entries.push(entry);
  }
  return {
    kind: 'struct',
    type: 'object',
    origin: 'shredded',
    length: entries.length,
    key: (at) => decodeText(entries[at].name),
    item(at) {
      const { group, index } = entries[at];
      return group ? groupValue(group, row, keys) : bytesValue(rest, itemAt(rest, 0, index), keys);
    },
    absentKeys: () => absent.map(({ name }) => decodeText(name)),
  };
}
