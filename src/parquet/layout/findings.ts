import { countText, type Finding } from '../../table/layout.ts';
import { sizeText } from '../../values/bytes-text.ts';
import type { ParquetFile } from '../file.ts';
import type { ColumnSurvey, Survey } from './survey.ts';

const HUGE_GROUP_BYTES = 1e9;
const HUGE_GROUP_ROWS = 5e6;
const TINY_GROUP_BYTES = 4e6;
const TINY_GROUP_ROWS = 10_000;
/** Fewer tiny row groups than this cost nothing to speak of. */
const MANY_GROUPS = 8;
const LARGE_FOOTER_BYTES = 1e6;
const NAMED_COLUMNS = 3;

interface ColumnRule {
  readonly title: string;
  readonly why: string;
  applies(column: ColumnSurvey, groups: number): boolean;
}

const COLUMN_RULES: readonly ColumnRule[] = [
  {
    title: 'INT96 timestamps',
    why: 'The type is deprecated, has no time zone and no usable statistics, and is shown here to the microsecond. Write INT64 timestamps instead.',
    applies: ({ leaf }) => leaf.physical === 'INT96',
  },
  {
    title: 'No compression',
    why: 'Zstandard or Snappy makes most data several times smaller at little cost.',
    applies: ({ codecs, bytes }) => bytes > 0 && codecs.has('UNCOMPRESSED'),
  },
  {
    title: 'Dictionaries overflowed',
    why: 'The writer gave up on the dictionary part of the way through a row group. Turn it off for such columns, or raise its size limit.',
    applies: ({ chunksWith }) => chunksWith.overflow > 0,
  },
  {
    title: 'No statistics',
    why: 'A filter cannot skip a row group that has no minimum and maximum.',
    applies: ({ leaf, chunksWith }, groups) => leaf.physical !== 'INT96' && chunksWith.statistics < groups,
  },
];

export function findingsOf(file: ParquetFile, survey: Survey, footerBytes: number): Finding[] {
  const ofColumns = COLUMN_RULES.flatMap(({ title, why, applies }) => {
    const columns = survey.columns.flatMap((column, i) => (applies(column, file.groups.length) ? [i] : []));
    return columns.length > 0 ? [{ title, detail: `In ${namesOf(survey, columns)}. ${why}`, columns }] : [];
  });
  const isFooterLarge = footerBytes > LARGE_FOOTER_BYTES && footerBytes > file.reader.size / 10;
  const detail = `Every reader must first read these ${sizeText(footerBytes)}. Fewer row groups make it smaller.`;
  return [
    ...groupFindings(file, survey),
    ...ofColumns,
    ...(isFooterLarge ? [{ title: 'A large footer', detail }] : []),
  ];
}

function namesOf(survey: Survey, columns: readonly number[]): string {
  if (columns.length > 1 && columns.length === survey.columns.length) return 'all columns';
  const names = columns.slice(0, NAMED_COLUMNS).map((i) => `\`${survey.columns[i].leaf.path}\``);
  const others = columns.length - names.length;
  return `${names.join(', ')}${others > 0 ? ` and ${countText(others)} more` : ''}`;
}

function groupFindings({ groups }: ParquetFile, { columns: { length }, chunkRawBytes }: Survey): Finding[] {
  const sizes = groups.map(({ index, stored }) => ({
    rows: stored.numRows,
    bytes: chunkRawBytes.subarray(index * length, (index + 1) * length).reduce((sum, bytes) => sum + bytes, 0),
  }));
  const huge = sizes.filter(({ rows, bytes }) => rows > HUGE_GROUP_ROWS || bytes > HUGE_GROUP_BYTES);
  const tiny = sizes.filter(({ rows, bytes }) => rows < TINY_GROUP_ROWS && bytes < TINY_GROUP_BYTES);
  const findings: Finding[] = [];
  if (huge.length > 0) {
    const { rows, bytes } = huge.reduce((a, b) => (a.bytes >= b.bytes ? a : b));
    findings.push({
      title: 'Huge row groups',
      detail: `The largest has ${countText(rows)} rows and ${sizeText(bytes)} before compression. Many readers hold a whole row group in memory, and cannot share one among threads. Aim for 100,000 to 1,000,000 rows.`,
    });
  }
  if (tiny.length >= MANY_GROUPS && tiny.length > groups.length / 2) {
    findings.push({
      title: 'Tiny row groups',
      detail: `${countText(tiny.length)} of ${countText(groups.length)} have fewer than ${countText(TINY_GROUP_ROWS)} rows. Each adds to the footer and starts its dictionaries anew. Aim for 100,000 to 1,000,000 rows.`,
    });
  }
  return findings;
}
