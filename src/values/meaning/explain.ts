// Gives values their meanings.

import { DataType, DateUnit, type Field, TimeUnit } from 'apache-arrow';
import { extensionOf } from '../../arrow/extension.ts';
import { isVariant } from '../../arrow/variant-field.ts';
import { memoized } from '../../io/memoized.ts';
import { valuesType } from '../../paths/field.ts';
import { readsAsText, sizeText } from '../bytes-text.ts';
import { mediaIn } from '../media.ts';
import { bfloat16Number, bfloat16Text } from '../number-text.ts';
import { preview } from '../preview.ts';
import { dateText, INFINITE_DAYS, INFINITE_TICKS, timestampText } from '../temporal-text.ts';
import { type ContainerValue, isContainer, type Meaning, type Value } from '../value.ts';
import { extensionMetadata, geometryEncoding } from './fields.ts';
import { readGeoArrow, readWkb, wktText } from './geometry.ts';
import { namingOf, spellsNumber } from './naming.ts';

type Explain = (value: Value) => Meaning | undefined;

const meaning = (kind: Meaning['kind'], text: string, name?: string): Meaning => ({ kind, text: () => text, name });

function ofName(field: Field): Explain | undefined {
  const naming = namingOf(field);
  if (!naming) return undefined;
  return (value) => {
    const name = value.kind === 'number' && /^-?\d+$/.test(value.text) ? naming.nameOf(BigInt(value.text)) : undefined;
    if (name === undefined) return undefined;
    const isFiltered = !spellsNumber(name) && naming.storedOf(name) !== undefined;
    return meaning(naming.kind === 'label' ? 'label' : 'temporal', name, isFiltered ? name : undefined);
  };
}

/** Those beyond x and y. A struct names them, and a fixed-size list's item does. */
function axesOf({ type }: Field): string {
  const children: Field[] = type.children ?? [];
  if (DataType.isList(type)) return axesOf(children[0]);
  const names = children.map(({ name }) => name).join('');
  if (/^xyz?m?$/.test(names)) return names.slice(2).toUpperCase();
  return DataType.isFixedSizeList(type) ? 'ZM'.slice(0, Math.max(0, type.listSize - 2)) : '';
}

function ofGeometry(field: Field): Explain | undefined {
  const encoding = geometryEncoding(field);
  if (!encoding) return undefined;
  return (value) => {
    const geometry = value.kind === 'bytes' ? readWkb(value.bytes) : readGeoArrow(encoding, axesOf(field), value);
    return geometry && { kind: 'geometry', geometry, text: (maxChars) => wktText(geometry, maxChars) };
  };
}

/** The greatest count of nanoseconds is a day in 2262, which pandas writes as a real time. */
function ofInfinity(field: Field): Explain | undefined {
  const type = valuesType(field);
  let ends: string[];
  if (DataType.isDate(type) && type.unit === DateUnit.DAY) ends = [INFINITE_DAYS, -INFINITE_DAYS].map(dateText);
  else if (DataType.isTimestamp(type) && type.unit !== TimeUnit.NANOSECOND)
    ends = [INFINITE_TICKS, -INFINITE_TICKS].map((ticks) => timestampText(ticks, type.unit, type.timezone));
  else return undefined;
  return (value) => {
    const name = value.kind === 'temporal' && ['infinity', '-infinity'][ends.indexOf(value.text)];
    return name ? meaning('temporal', name, name) : undefined;
  };
}

const isBfloat16 = (field: Field): boolean => extensionOf(field) === 'lance.bfloat16';

const bitsOf = (value: Value): number | undefined =>
  value.kind === 'bytes' && value.bytes.length === 2 ? value.bytes[0] | (value.bytes[1] << 8) : undefined;

function ofBfloat16(value: Value): Meaning | undefined {
  const bits = bitsOf(value);
  return bits === undefined ? undefined : { kind: 'number', text: () => bfloat16Text(bits) };
}

function bfloat16Norm(list: ContainerValue): number | undefined {
  let squares = 0;
  for (let index = 0; index < list.length; index++) {
    const bits = bitsOf(list.item(index));
    if (bits === undefined) return undefined;
    squares += bfloat16Number(bits) ** 2;
  }
  return Math.sqrt(squares);
}

const END_CHARS = 80;

function ofInterval(field: Field): Explain {
  const closed = extensionMetadata(field)?.closed;
  const [open, close] = [['left', 'both'].includes(closed) ? '[' : '(', ['right', 'both'].includes(closed) ? ']' : ')'];
  return (value) => {
    if (value.kind !== 'struct' || value.length !== 2) return undefined;
    return meaning(
      'range',
      `${open}${preview(value.item(0), END_CHARS)}, ${preview(value.item(1), END_CHARS)}${close}`,
    );
  };
}

function ofBytes(value: Value): Meaning | undefined {
  if (value.kind !== 'bytes') return undefined;
  const media = mediaIn(value);
  if (media) return meaning('media', `${media.format} · ${sizeText(value.bytes.length)}`);
  if (!readsAsText(value.bytes)) return undefined;
  return { kind: 'text', text: (maxChars = Infinity) => preview({ ...value, kind: 'text' }, maxChars) };
}

function ownExplainer(field: Field): Explain | undefined {
  if (isBfloat16(field)) return ofBfloat16;
  if (extensionOf(field) === 'pandas.interval') return ofInterval(field);
  const explain = ofName(field) ?? ofGeometry(field) ?? ofInfinity(field);
  return explain ?? (DataType.isBinary(valuesType(field)) ? ofBytes : undefined);
}

type Explainer = (value: Value) => Value;

function createExplainer(field: Field): Explainer | undefined {
  if (isVariant(field)) return undefined;
  const type = valuesType(field);
  const own = ownExplainer(field);
  const isMap = DataType.isMap(type);
  const children: Field[] = isMap ? [type.children[0].type.children[1]] : (type.children ?? []);
  const inner = DataType.isUnion(type) ? [] : children.map(createExplainer);
  if (!own && !inner.some(Boolean)) return undefined;
  return (value) => {
    if (value.kind === 'null') return value;
    const found = own?.(value);
    if (!isContainer(value)) return found ? { ...value, meaning: found } : value;
    function item(index: number): Value {
      const stored = (value as ContainerValue).item(index);
      return inner[value.kind === 'struct' ? index : 0]?.(stored) ?? stored;
    }
    if (found) return { ...value, meaning: found, norm: undefined };
    const isVector = value.kind === 'list' && isBfloat16(children[0]);
    return isVector ? { ...value, item, norm: () => bfloat16Norm(value) } : { ...value, item };
  };
}

const explainerOf = memoized(createExplainer);

/** `value` with a `meaning` on each part of it that has one. `field` is one of `explainedFields`, or within one. */
export const explain = (field: Field, value: Value): Value => explainerOf(field)?.(value) ?? value;
