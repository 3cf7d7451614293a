/** Spreads each bit over all 64. No two inputs give the same result. */
export function mix(key: u64): u64 {
  key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9;
  key = (key ^ (key >> 27)) * 0x94d049bb133111eb;
  return key ^ (key >> 31);
}
