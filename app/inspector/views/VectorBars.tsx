import { type ReactNode, useMemo } from 'react';
import type { ContainerValue } from '../../../src/values/value.ts';
import { quantityText } from '../../shell/count-text.ts';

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

/** The shape of a vector's first values. */
export function VectorBars({ value }: { value: ContainerValue }): ReactNode {
  const count = Math.min(value.length, MOST_BARS);
  const bars = useMemo(() => barsOf(value, count), [value, count]);
  const slots = Math.max(count, LEAST_SLOTS);
  return (
    <svg className="inspector-vector" role="img" viewBox={`0 -1 ${slots} 2`} preserveAspectRatio="none">
      <title>{`The first ${quantityText(count, 'value')}`}</title>
      <path className="axis" d={`M0 0h${slots}`} />
      <path d={bars} />
    </svg>
  );
}
