// Null expansion. The input has one value for each set bit of `validity`.

function expandNarrow<T>(values: usize, validity: usize, count: u32, out: usize): void {
  const size = sizeof<T>();
  for (let i: u32 = 0; i < count; i += 8, out += 8 * size) {
    const bits = u32(load<u8>(validity + (i >> 3)));
    if (bits == 255) {
      for (let at: usize = 0; at < 8 * size; at += 16) v128.store(out + at, v128.load(values + at));
      values += 8 * size;
      continue;
    }
    for (let slot: u32 = 0; slot < 8; slot++) {
      const valid = (bits >> slot) & 1;
      store<T>(out + slot * size, load<T>(values) * (valid as T));
      values += valid * size;
    }
  }
}

function expandAny(values: usize, validity: usize, count: u32, width: u32, out: usize): void {
  memory.fill(out, 0, count * width);
  for (let i: u32 = 0; i < count; i++, out += width) {
    if (((load<u8>(validity + (i >> 3)) >> u8(i & 7)) & 1) == 0) continue;
    if (width == 16) v128.store(out, v128.load(values));
    else memory.copy(out, values, width);
    values += width;
  }
}

/** Spreads values of `width` bytes over `count` slots, with zeros for nulls. May write seven narrow slots more. */
export function expandValues(values: usize, validity: usize, count: u32, width: u32, out: usize): void {
  if (width == 8) expandNarrow<u64>(values, validity, count, out);
  else if (width == 4) expandNarrow<u32>(values, validity, count, out);
  else if (width == 2) expandNarrow<u16>(values, validity, count, out);
  else if (width == 1) expandNarrow<u8>(values, validity, count, out);
  else expandAny(values, validity, count, width, out);
}

/** Writes `count` + 1 offsets, in which a null is empty. May write seven more. */
export function expandOffsets(offsets: usize, validity: usize, count: u32, out: usize): void {
  store<u32>(out, load<u32>(offsets));
  for (let i: u32 = 0; i < count; i += 8, out += 32) {
    const bits = u32(load<u8>(validity + (i >> 3)));
    if (bits == 255) {
      v128.store(out, v128.load(offsets, 4), 4);
      v128.store(out, v128.load(offsets, 20), 20);
      offsets += 32;
      continue;
    }
    for (let slot: u32 = 0; slot < 8; slot++) {
      offsets += ((bits >> slot) & 1) << 2;
      store<u32>(out + slot * 4, load<u32>(offsets), 4);
    }
  }
}
