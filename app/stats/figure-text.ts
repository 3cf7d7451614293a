// Figures in words.

import type { Basis, Distribution, Figure, Point } from '../../src/stats/profile.ts';
import { countText } from '../shell/count-text.ts';

export const BASIS_TEXT: Readonly<Record<Basis, string>> = {
  exact: 'exact',
  estimated: 'estimated',
  footer: 'footer',
  partial: 'so far',
};

const SHORT_LENGTH = 4;
const MEAN_DIGITS = 7;
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const TIMESTAMP = /^(\S+) (\d\d:\d\d:\d\d)/;

export const countFigureText = ({ value, basis }: Figure<number>): string =>
  `${basis === 'estimated' ? '~' : ''}${countText(value)}`;

export const compactCount = ({ value, basis }: Figure<number>): string =>
  `${basis === 'estimated' ? '~' : ''}${value < 10_000 ? countText(value) : COMPACT.format(value)}`;

/** Never 0% or 100% unless it is so. */
export function shareText(count: number, total: number): string {
  if (count === 0) return '0%';
  if (count === total) return '100%';
  const percent = (100 * count) / total;
  if (percent < 0.1) return '<0.1%';
  if (percent > 99.9) return '>99.9%';
  return `${Number(percent.toFixed(percent < 10 || percent > 99 ? 1 : 0))}%`;
}

/** A mean or a deviation, without the last digits of its fraction. */
export function roundedText({ text }: Point): string {
  const value = Number(text);
  if (!Number.isFinite(value) || Number.isInteger(value)) return text;
  return String(Number(Math.abs(value) >= 10 ** (MEAN_DIGITS - 1) ? value.toFixed(1) : value.toPrecision(MEAN_DIGITS)));
}

function shortText({ text, position }: Point): string {
  if (text.length <= SHORT_LENGTH || position !== Number(text)) return text;
  const size = Math.abs(position);
  if (size >= 1e15 || (size > 0 && size < 1e-3)) return position.toExponential(1);
  return COMPACT.format(position);
}

/** The ends of a range, rounded to fit under a small chart. */
export function rangeText({ min, max }: Distribution): string {
  if (!min || !max) return '';
  const [from, to] = [min.value, max.value];
  if (from.text === to.text) return from.text;
  const [start, end] = [from, to].map(({ text, position }) => (position === undefined ? null : TIMESTAMP.exec(text)));
  if (start && end) return start[1] === end[1] ? `${start[2]} – ${end[2]}` : `${start[1]} – ${end[1]}`;
  return shortText(from) === shortText(to) ? `~${shortText(from)}` : `${shortText(from)} – ${shortText(to)}`;
}
