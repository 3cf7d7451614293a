import { type ReactNode, useMemo } from 'react';
import type { ContainerValue } from '../../../src/values/value.ts';
import { normText } from '../../../src/values/vector.ts';
import { quantityText } from '../../shell/count-text.ts';

const NORM_DIGITS = 7;
const MOST_BARS = 128;
const LEAST_SLOTS = 32;

/** Bars from a middle line, in a box from -1 to 1. They are only a picture, so they may be rounded. */
function barsOf(vector: ContainerValue, count: number): string {
  const numbers = Array.from({ length: count }, (_, index) => {
    const item = vector.item(index);
    const number = item.kind === 'number' ? Number(item.text) : 0;
    return Number.isFinite(number) ? number : 0;
  });
  const largest = Math.max(...numbers.map(Math.abs)) || 1;
  return numbers.map((number, index) => `M${index + 0.5} 0v${(-number / largest).toFixed(3)}`).join('');
}

/** A vector's dimension and norm, and the shape of its first values. */
export function VectorFacts({ value }: { value: ContainerValue }): ReactNode {
  const count = Math.min(value.length, MOST_BARS);
  const [norm, bars] = useMemo(() => [value.norm?.(), barsOf(value, count)] as const, [value, count]);
  const slots = Math.max(count, LEAST_SLOTS);
  return (
    <figure className="inspector-vector">
      <figcaption>
        {quantityText(value.length, 'dimension')} · {normText(norm, NORM_DIGITS)}
        {count < value.length && <span className="inspector-facts"> first {count}</span>}
      </figcaption>
      <svg viewBox={`0 -1 ${slots} 2`} preserveAspectRatio="none" aria-hidden="true">
        <path className="axis" d={`M0 0h${slots}`} />
        <path d={bars} />
      </svg>
    </figure>
  );
}
