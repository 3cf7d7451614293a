import { halfToNumber } from '../arrow/half.ts';

/** Past this many zeros, a decimal is written with an exponent. */
const MAX_ZEROS = 400;

export const float64Text = (value: number): string => (Object.is(value, -0) ? '-0' : String(value));

/** The fewest digits that read back as the same float32. */
export function float32Text(value: number): string {
  if (value === 0 || !Number.isFinite(value)) return float64Text(value);
  const size = Math.abs(value);
  return `${value < 0 ? '-' : ''}${shortest(size, (candidate) => Math.fround(candidate) === size)}`;
}

/** The fewest digits that read back as the float16 with these bits. */
export const float16Text = (bits: number): string => halfText(bits, 0x7c00, halfSize);

/** Likewise for a bfloat16. */
export const bfloat16Text = (bits: number): string => halfText(bits, 0x7f80, bfloat16Size);

function halfText(bits: number, infinity: number, sizeOf: (magnitude: number) => number): string {
  const sign = bits & 0x8000 ? '-' : '';
  const magnitude = bits & 0x7fff;
  if (magnitude >= infinity) return magnitude === infinity ? `${sign}Infinity` : 'NaN';
  if (magnitude === 0) return `${sign}0`;
  const size = sizeOf(magnitude);
  const low = (sizeOf(magnitude - 1) + size) / 2;
  const high = (sizeOf(magnitude + 1) + size) / 2;
  const takesTies = magnitude % 2 === 0;
  return sign + shortest(size, (x) => (x > low && x < high) || (takesTies && (x === low || x === high)));
}

/** A bfloat16 is the upper half of a float32. */
export const bfloat16Number = (bits: number): number => new Float32Array(Uint32Array.of(bits << 16).buffer)[0];

/** What follows the greatest has a size too, which bounds what rounds to that. */
const bfloat16Size = (magnitude: number): number => Math.min(bfloat16Number(magnitude), 2 ** 128);
const halfSize = (magnitude: number): number => Math.min(halfToNumber(magnitude), 2 ** 16);

function shortest(size: number, readsBack: (candidate: number) => boolean): string {
  const isPowerOfTwo = 2 ** Math.round(Math.log2(size)) === size;
  for (let decimals = 0; ; decimals++) {
    const nearest = size.toExponential(decimals);
    if (readsBack(Number(nearest))) return String(Number(nearest));
    if (!isPowerOfTwo) continue;
    // The gap above a power of two is twice the gap below, so the next number up may fit where the nearest does not.
    const [digits, exponent] = nearest.replace('.', '').split('e');
    const above = Number(`${Number(digits) + 1}e${Number(exponent) - decimals}`);
    if (readsBack(above)) return String(above);
  }
}

/** `unscaled` × 10^-`scale`, with every place of the scale. */
export function decimalText(unscaled: bigint, scale: number): string {
  if (Math.abs(scale) > MAX_ZEROS) return `${unscaled}e${-scale}`;
  if (scale <= 0) return unscaled === 0n ? '0' : `${unscaled}${'0'.repeat(-scale)}`;
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** With commas between thousands. An unknown count has no text. */
export const countText = (count: number | undefined): string => String(count ?? '').replace(/\B(?=(\d{3})+$)/g, ',');

export const quantityText = (count: number, noun: string): string =>
  `${countText(count)} ${noun}${count === 1 ? '' : 's'}`;
