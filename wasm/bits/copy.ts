/** Above this, the call that `memory.copy` makes costs less than a loop of vectors. */
const BULK_BYTES: usize = 256;

/** Copies between blocks that do not overlap. May write 32 bytes past the end. */
export function copyLoosely(out: usize, source: usize, length: usize): void {
  v128.store(out, v128.load(source));
  v128.store(out, v128.load(source, 16), 16);
  if (length <= 32) return;
  if (length > BULK_BYTES) {
    memory.copy(out, source, length);
    return;
  }
  for (let i: usize = 32; i < length; i += 32) {
    v128.store(out + i, v128.load(source + i));
    v128.store(out + i, v128.load(source + i, 16), 16);
  }
}

/** Fills `length` bytes with a repeating vector. May write 32 bytes past the end. */
export function fillLoosely(out: usize, pattern: v128, length: usize): void {
  const end = out + length;
  do {
    v128.store(out, pattern);
    v128.store(out, pattern, 16);
    out += 32;
  } while (out < end);
}
