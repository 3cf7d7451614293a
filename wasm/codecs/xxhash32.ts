const PRIME1: u32 = 0x9e3779b1;
const PRIME2: u32 = 0x85ebca77;
const PRIME3: u32 = 0xc2b2ae3d;
const PRIME4: u32 = 0x27d4eb2f;
const PRIME5: u32 = 0x165667b1;

function round(lane: u32, src: usize): u32 {
  return rotl<u32>(lane + load<u32>(src) * PRIME2, 13) * PRIME1;
}

/** XXH32 with seed 0. */
export function xxhash32(src: usize, length: usize): u32 {
  const end = src + length;
  let hash = PRIME5;
  if (length >= 16) {
    let a = PRIME1 + PRIME2;
    let b = PRIME2;
    let c: u32 = 0;
    let d: u32 = 0 - PRIME1;
    for (; src + 16 <= end; src += 16) {
      a = inline.always(round(a, src));
      b = inline.always(round(b, src + 4));
      c = inline.always(round(c, src + 8));
      d = inline.always(round(d, src + 12));
    }
    hash = rotl<u32>(a, 1) + rotl<u32>(b, 7) + rotl<u32>(c, 12) + rotl<u32>(d, 18);
  }
  hash += <u32>length;
  for (; src + 4 <= end; src += 4) hash = rotl<u32>(hash + load<u32>(src) * PRIME3, 17) * PRIME4;
  for (; src < end; src++) hash = rotl<u32>(hash + <u32>load<u8>(src) * PRIME5, 11) * PRIME1;
  hash = (hash ^ (hash >> 15)) * PRIME2;
  hash = (hash ^ (hash >> 13)) * PRIME3;
  return hash ^ (hash >> 16);
}
