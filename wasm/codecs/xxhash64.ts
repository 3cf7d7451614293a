const PRIME1: u64 = 0x9e3779b185ebca87;
const PRIME2: u64 = 0xc2b2ae3d27d4eb4f;
const PRIME3: u64 = 0x165667b19e3779f9;
const PRIME4: u64 = 0x85ebca77c2b2ae63;
const PRIME5: u64 = 0x27d4eb2f165667c5;

function round(lane: u64, word: u64): u64 {
  return rotl<u64>(lane + word * PRIME2, 31) * PRIME1;
}

function merge(hash: u64, lane: u64): u64 {
  return (hash ^ round(0, lane)) * PRIME1 + PRIME4;
}

/** XXH64 with seed 0. */
export function xxhash64(src: usize, length: usize): u64 {
  const end = src + length;
  let hash = PRIME5;
  if (length >= 32) {
    let a = PRIME1 + PRIME2;
    let b = PRIME2;
    let c: u64 = 0;
    let d: u64 = 0 - PRIME1;
    for (; src + 32 <= end; src += 32) {
      a = inline.always(round(a, load<u64>(src)));
      b = inline.always(round(b, load<u64>(src, 8)));
      c = inline.always(round(c, load<u64>(src, 16)));
      d = inline.always(round(d, load<u64>(src, 24)));
    }
    hash = rotl<u64>(a, 1) + rotl<u64>(b, 7) + rotl<u64>(c, 12) + rotl<u64>(d, 18);
    hash = merge(merge(merge(merge(hash, a), b), c), d);
  }
  hash += <u64>length;
  for (; src + 8 <= end; src += 8) hash = rotl<u64>(hash ^ round(0, load<u64>(src)), 27) * PRIME1 + PRIME4;
  if (src + 4 <= end) {
    hash = rotl<u64>(hash ^ (<u64>load<u32>(src) * PRIME1), 23) * PRIME2 + PRIME3;
    src += 4;
  }
  for (; src < end; src++) hash = rotl<u64>(hash ^ (<u64>load<u8>(src) * PRIME5), 11) * PRIME1;
  hash = (hash ^ (hash >> 33)) * PRIME2;
  hash = (hash ^ (hash >> 29)) * PRIME3;
  return hash ^ (hash >> 32);
}
