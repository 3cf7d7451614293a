// Where the decoder is in its input. The hot loop keeps a copy in locals.

/** The address of the next bit: eight times its byte's, plus its place in the byte. */
export let position: u64 = 0;
export let inputEnd: usize = 0;

export function openInput(src: usize, srcEnd: usize): void {
  position = (<u64>src) << 3;
  inputEnd = srcEnd;
}

export function seek(bit: u64): void {
  position = bit;
}

export function isPastEnd(): bool {
  return position > (<u64>inputEnd) << 3;
}

/** The address of the first byte of which no bit was read. */
export function nextByte(): usize {
  return <usize>((position + 7) >> 3);
}

/** At least the next 25 bits, the first of them lowest. */
export function peekBits(): u32 {
  return load<u32>(<usize>(position >> 3)) >> (<u32>position & 7);
}

export function readBits(count: u32): u32 {
  const bits = peekBits() & ((1 << count) - 1);
  position += count;
  return bits;
}
