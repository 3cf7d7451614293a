// Plain encoders, written from the format's description, that work a bit at a time.

export function varint(value) {
  const bytes = [];
  let rest = BigInt(value);
  for (; rest >= 128n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return [...bytes, Number(rest)];
}

export const zigzag = (value) => varint(BigInt(value) < 0n ? -2n * BigInt(value) - 1n : 2n * BigInt(value));

export const littleEndian = (value, size) =>
  Array.from({ length: size }, (_, i) => Number((BigInt(value) >> BigInt(8 * i)) & 255n));

export function packBits(values, width, highFirst = false) {
  const bytes = new Array(Math.ceil((values.length * width) / 8)).fill(0);
  for (const [i, value] of values.entries()) {
    for (let bit = 0; bit < width; bit++) {
      const at = i * width + bit;
      const isSet = Number((BigInt(value) >> BigInt(highFirst ? width - 1 - bit : bit)) & 1n);
      bytes[at >> 3] |= isSet << (highFirst ? 7 - (at & 7) : at & 7);
    }
  }
  return bytes;
}

export const repeatedRun = (value, count, width) => [
  ...varint(count * 2),
  ...littleEndian(value, Math.ceil(width / 8)),
];
export const packedRun = (values, width) => [
  ...varint(Math.ceil(values.length / 8) * 2 + 1),
  ...packBits(values, width),
];
export const withLength = (bytes) => [...littleEndian(bytes.length, 4), ...bytes];

/** DELTA_BINARY_PACKED, in blocks of four miniblocks of 32. */
export function deltas(values) {
  const bytes = [...varint(128), 4, ...varint(values.length), ...zigzag(values[0] ?? 0)];
  const steps = values.slice(1).map((value, i) => BigInt.asIntN(64, BigInt(value) - BigInt(values[i])));
  for (let at = 0; at < steps.length; at += 128) {
    const block = steps.slice(at, at + 128);
    const least = block.toSorted((a, b) => Number(a - b))[0];
    const minis = [0, 32, 64, 96].map((start) => block.slice(start, start + 32).map((step) => step - least));
    const widths = minis.map((mini) => Math.max(0, ...mini.map((step) => (step === 0n ? 0 : step.toString(2).length))));
    const bodies = minis.flatMap((mini, i) => packBits([...mini, ...new Array(32 - mini.length).fill(0)], widths[i]));
    bytes.push(...zigzag(least), ...widths, ...bodies);
  }
  return bytes;
}

/** Arrow offsets for items of these lengths. */
export function endsOf(lengths) {
  const ends = [0];
  for (const length of lengths) ends.push(ends.at(-1) + (length ?? 0));
  return ends;
}
