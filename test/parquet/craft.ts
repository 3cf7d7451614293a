// Builds one-column Parquet files page by page, for what ordinary writers will not produce on request.

import { littleEndian, packedRun, varint, withLength, zigzag } from './encode.ts';

function wireOf(value) {
  if (typeof value === 'boolean') return value ? 1 : 2;
  if (typeof value === 'number') return 5;
  return typeof value === 'string' ? 8 : Array.isArray(value) ? 9 : 12;
}

/** Thrift's compact form. A struct is an object whose keys are field ids. */
function thrift(value) {
  if (typeof value === 'boolean') return [];
  if (typeof value === 'number') return zigzag(value);
  if (typeof value === 'string') return [...varint(Buffer.byteLength(value)), ...Buffer.from(value)];
  if (Array.isArray(value)) {
    const items = value.flatMap((item) => (typeof item === 'boolean' ? [wireOf(item)] : thrift(item)));
    return [0xf0 | wireOf(value[0] ?? 0), ...varint(value.length), ...items];
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return [...fields.flatMap(([id, field]) => [wireOf(field), ...zigzag(id), ...thrift(field)]), 0];
}

export const int32s = (values) => values.flatMap((value) => littleEndian(value, 4));
export const levels = (values, width) => withLength(packedRun(values, width));

/** An uncompressed v1 page. `header` and `details` override fields of its header. */
export function dataPage(entries, body, { header = {}, details = {} } = {}) {
  const fields = { 1: 0, 2: body.length, 3: body.length, 5: { 1: entries, 2: 0, 3: 3, 4: 3, ...details }, ...header };
  return { entries, bytes: [...thrift(fields), ...body] };
}

export function dictionaryPage(count, body) {
  return { entries: 0, bytes: [...thrift({ 1: 2, 2: body.length, 3: body.length, 7: { 1: count, 2: 0 } }), ...body] };
}

const REQUIRED_INT = [{ 1: 1, 3: 0, 4: 'n' }];
export const OPTIONAL_INT = [{ 1: 1, 3: 1, 4: 'n' }];
export const REPEATED_INT = [{ 1: 1, 3: 2, 4: 'n' }];

/** `firstRows` adds an offset index; `meta` and `footer` override fields of the column's and the file's metadata. */
export function craft({ schema = REQUIRED_INT, rows, pages, firstRows = undefined, meta = {}, footer = {} }) {
  const body = pages.flatMap(({ bytes }) => bytes);
  const offsets = pages.map((_, i) => 4 + pages.slice(0, i).flatMap(({ bytes }) => bytes).length);
  const index = firstRows
    ? thrift({ 1: firstRows.map((row, i) => ({ 1: offsets[i], 2: pages[i].bytes.length, 3: row })) })
    : [];
  const entries = pages.reduce((sum, page) => sum + page.entries, 0);
  const column = {
    1: schema.at(-1)[1],
    2: [0],
    3: ['n'],
    4: 0,
    5: entries,
    6: body.length,
    7: body.length,
    9: 4,
    ...meta,
  };
  const chunk = { 2: 0, 3: column, 4: firstRows && 4 + body.length, 5: firstRows && index.length };
  const metadata = thrift({
    1: 1,
    2: [{ 4: 'root', 5: 1 }, ...schema],
    3: rows,
    4: [{ 1: [chunk], 2: 0, 3: rows }],
    ...footer,
  });
  const magic = [...Buffer.from('PAR1')];
  return Uint8Array.from([...magic, ...body, ...index, ...metadata, ...littleEndian(metadata.length, 4), ...magic]);
}
