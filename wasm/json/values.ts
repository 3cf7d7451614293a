// Turns a tree into a Variant value, with the narrowest counts, ids and offsets that fit. An object lists its
// fields in the order of their keys, as it must, but its values stay in the order in which they were written.

import { widthOf } from '../bits/bytes';
import { copyLiterals } from '../codecs/copy';
import { CONTENT, COUNT, HEADER, KEY_ID, NEXT, OBJECT, RANK, REPLACED, SIZE, storeUnsigned } from './tree';

/** Sets the header and size of every container. Returns the size of `node`. */
export function measure(node: usize): u32 {
  const basic = load<u32>(node, HEADER);
  if (basic == 0) return load<u32>(node, SIZE);
  let count: u32 = 0;
  let body: u32 = 0;
  let lastId: u32 = 0;
  for (let child = load<usize>(node, CONTENT); child != 0; child = load<usize>(child, NEXT)) {
    if (load<i32>(child, RANK) == REPLACED) continue;
    count++;
    body += load<u32>(child, HEADER) == 0 ? load<u32>(child, SIZE) : measure(child);
    if (basic == OBJECT) lastId = max(lastId, load<u32>(child, KEY_ID));
  }
  const isLarge = <u32>(count > 255);
  const offsetWidth = widthOf(body);
  const idWidth = basic == OBJECT ? widthOf(lastId) : 0;
  const flags = basic == OBJECT ? (isLarge << 2) | (idWidth - 1) : isLarge;
  const size = 2 + 3 * isLarge + count * idWidth + (count + 1) * offsetWidth + body;
  store<u32>(node, (flags << 4) | ((offsetWidth - 1) << 2) | basic, HEADER);
  store<u32>(node, size, SIZE);
  store<u32>(node, count, COUNT);
  return size;
}

/** Writes a measured node. May overwrite the 32 bytes that follow it. */
export function writeValue(node: usize, out: usize): void {
  const header = load<u32>(node, HEADER);
  const first = load<usize>(node, CONTENT);
  if (header == 0) {
    inline.always(copyLiterals(out, first, load<u32>(node, SIZE)));
    return;
  }
  const count = load<u32>(node, COUNT);
  store<u8>(out, header);
  store<u32>(out, count, 1);
  const offsetWidth = ((header >> 2) & 3) + 1;
  const idWidth = (header & 3) == OBJECT ? ((header >> 4) & 3) + 1 : 0;
  const ids = out + (count > 255 ? 5 : 2);
  const offsets = ids + count * idWidth;
  const body = offsets + (count + 1) * offsetWidth;
  const isNarrow = offsetWidth == 1 && idWidth <= 1;
  let written: u32 = 0;
  for (let child = first, index = 0; child != 0; child = load<usize>(child, NEXT), index++) {
    const place = idWidth == 0 ? index : load<i32>(child, RANK);
    if (place == REPLACED) continue;
    if (isNarrow) {
      // An array has no ids, so there its offset takes the place again.
      store<u8>(ids + place, load<u32>(child, KEY_ID));
      store<u8>(offsets + place, written);
    } else {
      if (idWidth != 0) storeUnsigned(ids + place * idWidth, load<u32>(child, KEY_ID), idWidth);
      storeUnsigned(offsets + place * offsetWidth, written, offsetWidth);
    }
    const size = load<u32>(child, SIZE);
    if (load<u32>(child, HEADER) != 0) writeValue(child, body + written);
    else inline.always(copyLiterals(body + written, load<usize>(child, CONTENT), size));
    written += size;
  }
  storeUnsigned(offsets + count * offsetWidth, written, offsetWidth);
}
