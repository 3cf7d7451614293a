// Lines differ in height, by what is known of their paths.

import { shareCount } from '../paths/shares.ts';
import type { Line, SurveyLine } from './outline.ts';

/** In pixels. The style sheets have the same, and as many shares side by side. */
const HEIGHTS = { column: 28, path: 24, share: 20, error: 64 };
const SHARES_ACROSS = 2;

export interface PlacedLine {
  readonly line: Line;
  readonly start: number;
  readonly end: number;
}

const sharesHeight = (shares: number): number => Math.ceil(shares / SHARES_ACROSS) * HEIGHTS.share;

function surveyHeight({ survey }: SurveyLine): number {
  if (!survey?.census) return HEIGHTS.path + (survey?.error ? HEIGHTS.error : 0);
  const { root, invalid, isTruncated } = survey.census;
  return HEIGHTS.path + sharesHeight(shareCount(root) + Number(invalid > 0) + Number(isTruncated));
}

function heightOf(line: Line): number {
  if (line.kind === 'column') return HEIGHTS.column;
  if (line.kind === 'survey') return surveyHeight(line);
  return HEIGHTS.path + (line.count ? sharesHeight(shareCount(line.count)) : 0);
}

export function placeLines(lines: readonly Line[]): PlacedLine[] {
  let end = 0;
  return lines.map((line) => {
    const start = end;
    end += heightOf(line);
    return { line, start, end };
  });
}
