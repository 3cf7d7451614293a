import { decimalText } from '../values/number-text.ts';

/** `digits` × 10^`exponent`. */
export interface Decimal {
  readonly digits: bigint;
  readonly exponent: number;
}

const powerOfTen = (exponent: number): bigint => 10n ** BigInt(exponent);

export const floorDivide = (value: bigint, divisor: bigint): bigint =>
  value / divisor - (value % divisor < 0n ? 1n : 0n);

/** The shortest decimal that reads back as a finite `value`. */
export function decimalOf(value: number): Decimal {
  const [mantissa, exponent] = value.toExponential().split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}

export const nearestNumber = ({ digits, exponent }: Decimal): number => Number(`${digits}e${exponent}`);

/** How many times 10^`to` goes into the decimal, rounded down. */
export const inUnitsOf = ({ digits, exponent }: Decimal, to: number): bigint =>
  exponent >= to ? digits * powerOfTen(exponent - to) : floorDivide(digits, powerOfTen(to - exponent));

export function compareDecimals(a: Decimal, b: Decimal): number {
  const exponent = Math.min(a.exponent, b.exponent);
  return Number(inUnitsOf(a, exponent) - inUnitsOf(b, exponent));
}

/** Without zeros at the end of a fraction. */
export function plainDigits({ digits, exponent }: Decimal): string {
  const text = decimalText(digits, -exponent);
  return text.includes('.') ? text.replace(/\.?0+$/, '') : text;
}
