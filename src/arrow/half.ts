/** The value of the float16 with these bits. */
export function halfToNumber(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const finite = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  const size = exponent < 31 ? finite : fraction === 0 ? Infinity : NaN;
  return bits & 0x8000 ? -size : size;
}

/** The nearest float16, with ties to even. */
export function roundToHalf(value: number): number {
  if (!(Math.abs(value) < 65_520)) return value * Infinity;
  if (value === 0) return value;
  // Adding this leaves a double only the bits that a float16 has.
  const shift = 1.5 * 2 ** (Math.max(-14, Math.floor(Math.log2(Math.abs(value)))) + 42);
  return value + shift - shift;
}
