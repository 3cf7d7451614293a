// Lines differ in height, by what is known of their paths.

import { shareCount } from '../paths/shares.ts';
import type { Line, SurveyLine } from './outline.ts';

const COLUMN_HEIGHT = 28;
const PATH_HEIGHT = 24;
/** The style sheet has the same height, and as many shares side by side. */
const SHARE_HEIGHT = 20;
const SHARES_ACROSS = 2;
const ERROR_HEIGHT = 64;

export interface PlacedLine {
  readonly line: Line;
  readonly start: number;
  readonly end: number;
}

const sharesHeight = (shares: number): number => Math.ceil(shares / SHARES_ACROSS) * SHARE_HEIGHT;

function surveyHeight({ survey }: SurveyLine): number {
  if (!survey?.census) return PATH_HEIGHT + (survey?.error ? ERROR_HEIGHT : 0);
  const { root, invalid, isTruncated } = survey.census;
  return PATH_HEIGHT + sharesHeight(shareCount(root) + Number(invalid > 0) + Number(isTruncated));
}

function heightOf(line: Line): number {
  if (line.kind === 'column') return COLUMN_HEIGHT;
  if (line.kind === 'survey') return surveyHeight(line);
  return PATH_HEIGHT + (line.count ? sharesHeight(shareCount(line.count)) : 0);
}

export function placeLines(lines: readonly Line[]): PlacedLine[] {
  let end = 0;
  return lines.map((line) => {
    const start = end;
    end += heightOf(line);
    return { line, start, end };
  });
}
