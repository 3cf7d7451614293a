import { fillLoosely } from '../bits/copy';
import { ENDS_EARLY, OK } from '../status';
import { loadWord } from './words';

function splat(value: usize, size: u32): v128 {
  if (size == 1) return v128.load8_splat(value);
  if (size == 2) return v128.load16_splat(value);
  return size == 4 ? v128.load32_splat(value) : v128.load64_splat(value);
}

/** Expands runs of values of 1, 2, 4 or 8 bytes until there are `count`. */
export function expandRuns(
  values: usize,
  size: u32,
  lengths: usize,
  lengthSize: u32,
  runs: u32,
  count: u32,
  out: usize,
): i32 {
  for (let run: u32 = 0; run < runs && count > 0; run++) {
    const length = u32(min<u64>(inline.always(loadWord(lengths + run * lengthSize, lengthSize)), count));
    inline.always(fillLoosely(out, inline.always(splat(values + run * size, size)), length * size));
    out += length * size;
    count -= length;
  }
  return count > 0 ? ENDS_EARLY : OK;
}
