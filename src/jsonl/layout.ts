import { countText, type Facts, type Finding, type Layout } from '../table/layout.ts';
import { sizeText } from '../values/bytes-text.ts';
import type { Form } from './form.ts';
import type { RowIndex } from './row-index.ts';

const MOST_PARTS = 64;

const FORM_FACTS: Record<Form, string> = {
  lines: 'One JSON value on each line',
  documents: 'JSON values that span several lines',
  array: 'The items of one JSON array',
};

const FINDINGS: readonly Finding[] = [
  {
    title: 'JSON has no index',
    detail: 'Each filter or sort parses all of the text. Exported as Parquet, its common paths become typed columns.',
  },
];

/** JSON has no groups of its own, so the stretches between some of the checkpoints stand for them. */
export function layoutOf(index: RowIndex, size: number): Layout {
  const { checkpoints, isDone, isGzip, rows, textBytes } = index;
  const step = Math.ceil(checkpoints.length / MOST_PARTS);
  const starts = checkpoints.filter((_, position) => position % step === 0);
  const last = isDone ? { place: { offset: size }, textBytes, rowsEnded: rows } : checkpoints[checkpoints.length - 1];
  const parts = starts.map((start, part) => {
    const end = starts[part + 1] ?? last;
    return {
      label: `From line ${countText(start.line)}`,
      rows: end.rowsEnded - start.rowsEnded,
      bytes: { start: start.place.offset, end: end.place.offset },
      rawBytes: end.textBytes - start.textBytes,
    };
  });
  const atLeast = isDone ? '' : 'at least ';
  const facts: Facts = [
    ['Records', FORM_FACTS[index.form]],
    ['Rows', atLeast + countText(rows)],
    ['Compression', isGzip ? 'gzip' : 'none'],
    ['Text', isGzip ? atLeast + sizeText(textBytes) : sizeText(size)],
  ];
  return {
    summary: {
      format: index.form === 'lines' ? 'JSON Lines' : 'JSON',
      facts,
      findings: FINDINGS,
      metadata: [],
      schema: [{ depth: 0, name: 'record', description: 'JSON, read as a Variant' }],
      columns: [{ path: 'record', bytes: size, rawBytes: isGzip && isDone ? textBytes : undefined }],
      groupNoun: 'part',
      groups: parts.map(({ label, rows }) => ({ label, rows })),
      chunkBytes: Float64Array.from(parts, ({ bytes }) => bytes.end - bytes.start),
    },
    async chunk(group) {
      const { rows, bytes, rawBytes } = parts[group];
      const page = { kind: 'text', encoding: isGzip ? 'JSON, gzip' : 'JSON', bytes, rawBytes, values: rows, facts: [] };
      return { facts: [['Rows', countText(rows)]], pages: [page] };
    },
  };
}
