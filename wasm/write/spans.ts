// The writer's kernels take values of one `width`, end to end. A width of 0 means spans: for each value, the address
// and the length of its bytes, as two u32.

import { copyLiterals } from '../codecs/copy';

const SPAN: u32 = 8;

export function addressAt(values: usize, index: u32, width: u32): usize {
  return width == 0 ? load<u32>(values + index * SPAN) : values + index * width;
}

export function lengthAt(values: usize, index: u32, width: u32): u32 {
  return width == 0 ? load<u32>(values + index * SPAN, 4) : width;
}

/** The spans of an Arrow array's values at `positions` or, if that is 0, of its first `count`. */
export function makeSpans(offsets: usize, bytes: usize, positions: usize, count: u32, out: usize): void {
  for (let i: u32 = 0; i < count; i++, out += SPAN) {
    const offset = offsets + (positions == 0 ? i : load<u32>(positions + i * 4)) * 4;
    store<u32>(out, bytes + load<u32>(offset));
    store<u32>(out, load<u32>(offset, 4) - load<u32>(offset), 4);
  }
}

/** The size of the values in the PLAIN encoding. Spans may overlap, so it can pass 32 bits. */
export function plainBytes(values: usize, count: u32, width: u32): f64 {
  if (width != 0) return f64(count) * f64(width);
  let total = u64(count) * 4;
  for (let i: u32 = 0; i < count; i++) total += load<u32>(values + i * SPAN, 4);
  return f64(total);
}

/** Writes spans in the PLAIN encoding. `out` has room for `plainBytes`. */
export function writeSpans(spans: usize, count: u32, out: usize): void {
  for (let i: u32 = 0; i < count; i++, spans += SPAN) {
    const length = load<u32>(spans, 4);
    store<u32>(out, length);
    inline.always(copyLiterals(out + 4, load<u32>(spans), length));
    out += 4 + length;
  }
}
