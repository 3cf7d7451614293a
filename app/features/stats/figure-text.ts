// Figures in words.

import type { Distribution, Figure, Point } from '../../../src/compute/stats/profile.ts';
import { countText } from '../../../src/values/number-text.ts';

const SHORT_LENGTH = 4;
const MEAN_DIGITS = 7;
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const ROUGH = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 });
const MOMENT = /^(?:(([+-]?\d{4,})-\d\d)-(\d\d) ?)?(?:(\d\d:\d\d):(\d\d))?/;

export const countFigureText = ({ value, basis }: Figure<number>): string =>
  `${basis === 'estimated' ? '~' : ''}${countText(value)}`;

export const compactCount = ({ value, basis }: Figure<number>): string =>
  `${basis === 'estimated' ? '~' : ''}${value < 10_000 ? countText(value) : COMPACT.format(value)}`;

/** A mean or a deviation, without the last digits of its fraction. */
export function roundedText({ text }: Point): string {
  const value = Number(text);
  if (!Number.isFinite(value) || Number.isInteger(value)) return text;
  return String(Number(Math.abs(value) >= 10 ** (MEAN_DIGITS - 1) ? value.toFixed(1) : value.toPrecision(MEAN_DIGITS)));
}

function shortText({ text, position }: Point, format: Intl.NumberFormat): string {
  // A short whole number may be a year.
  if (position !== Number(text) || (text.length <= SHORT_LENGTH && Number.isInteger(position))) return text;
  const size = Math.abs(position);
  if (size >= 1e15 || (size > 0 && size < 1e-3)) return position.toExponential(format === ROUGH ? 0 : 1);
  return format.format(position);
}

/** The date of a date or time, and its clock, each in ever shorter forms. */
function momentTexts({ text, position }: Point): { dates: string[]; clocks: string[] } {
  const [, month, year, day, minute, second] = (position !== undefined && MOMENT.exec(text)) || [];
  return { dates: day ? [`${month}-${day}`, month, year] : [], clocks: minute ? [`${minute}:${second}`, minute] : [] };
}

/** The ends of a range, in ever shorter forms, to fit under a small chart. */
export function rangeTexts({ min, max }: Distribution): string[] {
  if (!min || !max) return [];
  const [from, to] = [min.value, max.value];
  if (from.text === to.text) return [from.text];
  const [start, end] = [from, to].map(momentTexts);
  const spans = (part: 'dates' | 'clocks'): string[] =>
    end[part].length === 0 ? [] : start[part].map((text, i) => [...new Set([text, end[part][i]])].join(' – '));
  const moments = start.dates[0] === end.dates[0] ? [...spans('clocks'), ...spans('dates')] : spans('dates');
  if (moments.length > 0) return moments;
  const rounded = [COMPACT, ROUGH].map((format) => [shortText(from, format), shortText(to, format)]);
  return [...rounded.map(([low, high]) => (low === high ? `~${low}` : `${low} – ${high}`)), `≤ ${rounded[0][1]}`];
}
