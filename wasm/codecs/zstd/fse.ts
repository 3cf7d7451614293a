import { ENDS_EARLY, MALFORMED } from '../../status';
import { bitsAt } from './bits';

// A state is one vector. Its value is BASE plus the next EXTRA_BITS of the stream, and the state that follows it is
// at NEXT plus as many states as the next STATE_BITS say. The masks save the decoder from making them.
export const BASE: usize = 0;
export const EXTRA_MASK: usize = 4;
export const EXTRA_BITS: usize = 8;
export const STATE_BITS: usize = 9;
export const STATE_MASK: usize = 10;
export const NEXT: usize = 12;

const MAX_STATES = 512;
/** A symbol's share of the states, as an i16. -1 is a share of less than one. */
const SHARES = memory.data(2 * 64, 2);
const NEXT_RANK = memory.data(2 * 64, 2);
const SYMBOLS = memory.data(MAX_STATES);
const SORTED = memory.data(MAX_STATES + 16);

/** Describes in `alphabet` a symbol that stands for `base` plus `extraBits` bits. */
export function defineSymbol(alphabet: usize, symbol: i32, base: u32, extraBits: u32): void {
  const at = alphabet + symbol * 16;
  store<u32>(at, base, BASE);
  store<u32>(at, (1 << extraBits) - 1, EXTRA_MASK);
  store<u8>(at, extraBits, EXTRA_BITS);
}

/** Deals the states out to the symbols. */
function spread(shares: usize, symbols: i32, size: i32): void {
  let dealt = size;
  let sorted = 0;
  for (let symbol = 0; symbol < symbols; symbol++) {
    const share = <i32>load<i16>(shares + symbol * 2);
    store<u16>(NEXT_RANK + symbol * 2, abs(share));
    if (share < 0) store<u8>(SYMBOLS + --dealt, symbol);
    for (let done = 0; done < share; done += 16) v128.store(SORTED + sorted + done, i8x16.splat(<i8>symbol));
    sorted += max(share, 0);
  }
  const step = (size >> 1) + (size >> 3) + 3;
  for (let index = 0, state = 0; index < dealt; state = (state + step) & (size - 1)) {
    if (state < dealt) store<u8>(SYMBOLS + state, load<u8>(SORTED + index++));
  }
}

/** A table of states, at most 512. */
@unmanaged
export class FseTable {
  /** The log of the number of states, or -1 while there is no table. */
  accuracy: i32 = 0;
  alphabet: usize = 0;
  symbols: i32 = 0;
  maxAccuracy: i32 = 0;
  states: usize = 0;

  /** Builds the table from `shares`, which add up to `1 << accuracy`. */
  build(shares: usize, symbols: i32, accuracy: i32): void {
    const size = 1 << accuracy;
    const alphabet = this.alphabet;
    const states = this.states;
    spread(shares, symbols, size);
    for (let state = 0; state < size; state++) {
      const symbol = <usize>load<u8>(state, SYMBOLS);
      const rank = <i32>load<u16>(symbol * 2, NEXT_RANK);
      store<u16>(symbol * 2, rank + 1, NEXT_RANK);
      const bits = accuracy - 31 + clz(rank);
      const at = states + state * 16;
      v128.store(at, v128.load(alphabet + symbol * 16));
      store<u8>(at, bits, STATE_BITS);
      store<u16>(at, ((<i32>1) << bits) - 1, STATE_MASK);
      store<u32>(at, states + ((rank << bits) - size) * 16, NEXT);
    }
    this.accuracy = accuracy;
  }

  /** Makes a table that gives `symbol` for ever and reads no bits. */
  repeat(symbol: i32): void {
    v128.store(this.states, v128.load(this.alphabet + symbol * 16));
    store<u32>(this.states, this.states, NEXT);
    this.accuracy = 0;
  }

  /** Builds the table from its description. Returns the bytes read. */
  read(src: usize, srcEnd: usize): i32 {
    const accuracy = <i32>(load<u8>(src) & 15) + 5;
    if (accuracy > this.maxAccuracy) return MALFORMED;
    const available = <i32>(srcEnd - src) * 8;
    let position = 4;
    let symbols = 0;
    memory.fill(SHARES, 0, 2 * 64);
    for (let left = 1 << accuracy; left > 0; ) {
      if (symbols >= this.symbols) return MALFORMED;
      // Values go up to left + 1, and the smallest of them take one bit less.
      const width = 31 - clz(left + 1);
      const short = (2 << width) - 2 - left;
      let value = <i32>bitsAt(src, position, width);
      position += width;
      if (value >= short && bitsAt(src, position++, 1)) value += (1 << width) - short;
      store<i16>(SHARES + symbols++ * 2, value - 1);
      left -= abs(value - 1);
      for (let zeros = value == 1 ? 3 : 0; zeros == 3 && symbols < this.symbols; position += 2) {
        zeros = bitsAt(src, position, 2);
        symbols += zeros;
      }
      if (position > available) return ENDS_EARLY;
    }
    this.build(SHARES, symbols, accuracy);
    return (position + 7) >> 3;
  }

  /** The first state, given the position after its bits. */
  firstState(src: usize, position: i32): usize {
    return this.states + bitsAt(src, position, this.accuracy) * 16;
  }
}

/** The bytes of static memory that `placeTable` needs. */
export const TABLE_BYTES = 32 + 64 * 16 + MAX_STATES * 16;

/** Lays a table out in static memory. Its alphabet is still to be defined. */
export function placeTable(at: usize, symbols: i32, maxAccuracy: i32): FseTable {
  const table = changetype<FseTable>(at);
  table.alphabet = at + 32;
  table.states = at + 32 + 64 * 16;
  table.symbols = symbols;
  table.maxAccuracy = maxAccuracy;
  return table;
}
