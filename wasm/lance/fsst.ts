import { BAD_INDEX, ENDS_EARLY, MALFORMED } from '../status';

const ESCAPE: u32 = 255;

/**
 * Expands `count` strings, whose offsets are trusted, by a table of `symbolCount` 8-byte symbols and then their lengths.
 * `out` must have room for eight times the input. Returns the bytes written.
 */
export function expandFsst(
  symbols: usize,
  symbolCount: u32,
  offsets: usize,
  codes: usize,
  count: u32,
  outOffsets: usize,
  out: usize,
): i32 {
  const lengths = symbols + symbolCount * 8;
  for (let code: u32 = 0; code < symbolCount; code++) if (load<u8>(lengths + code) > 8) return MALFORMED;
  let to = out;
  let at = codes + load<u32>(offsets);
  store<u32>(outOffsets, 0);
  for (let i: u32 = 0; i < count; i++) {
    const end = codes + load<u32>(offsets + i * 4, 4);
    while (at < end) {
      const code = u32(load<u8>(at++));
      if (code < symbolCount) {
        store<u64>(to, load<u64>(symbols + code * 8));
        to += load<u8>(lengths + code);
      } else {
        if (code != ESCAPE) return BAD_INDEX;
        if (at == end) return ENDS_EARLY;
        store<u8>(to++, load<u8>(at++));
      }
    }
    store<u32>(outOffsets + i * 4, u32(to - out), 4);
  }
  return i32(to - out);
}
