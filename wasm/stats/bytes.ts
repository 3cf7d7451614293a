// A span names a string by two u32: its address and its length.

import { compareBytes, leadingWord } from '../bits/bytes';
import { mix } from './mix';

/**
 * Writes the span of each string that has weight, closes the weights up, and returns how many there are.
 * With `offsets` 0, each string has `width` bytes. Trusts the offsets.
 */
export function spansOf(bytes: usize, offsets: usize, width: u32, count: u32, weights: usize, spans: usize): u32 {
  let kept: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const start = offsets ? load<u32>(offsets + i * 4) : i * width;
    const weight = load<i64>(weights + i * 8);
    store<u32>(spans + kept * 8, bytes + start);
    store<u32>(spans + kept * 8, offsets ? load<u32>(offsets + i * 4, 4) - start : width, 4);
    store<i64>(weights + kept * 8, weight);
    kept += u32(weight != 0);
  }
  return kept;
}

/** A 64-bit hash of each span. Two chains of words run side by side, so that long text is not bound by latency. */
export function hashSpans(spans: usize, count: u32, keys: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    let at: usize = load<u32>(spans + i * 8);
    let left = load<u32>(spans + i * 8, 4);
    let even: u64 = u64(left + 1) * 0x9e3779b97f4a7c15;
    let odd: u64 = ~even;
    for (; left >= 16; left -= 16, at += 16) {
      even = inline.always(mix(even ^ load<u64>(at)));
      odd = inline.always(mix(odd + load<u64>(at, 8)));
    }
    if (left >= 8) {
      odd = inline.always(mix(odd + load<u64>(at)));
      left -= 8;
      at += 8;
    }
    store<u64>(keys + i * 8, inline.always(mix(even ^ inline.always(leadingWord(at, left)))) + odd);
  }
}

/** The length of each span as an i64: in characters if `isText`, else in bytes. */
export function spanLengths(spans: usize, count: u32, isText: bool, lengths: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    const at: usize = load<u32>(spans + i * 8);
    const size = load<u32>(spans + i * 8, 4);
    let length = size;
    for (let done: u32 = 0; isText && done < size; done += 16) {
      // As signed bytes, UTF-8's continuation bytes are those below -64.
      const continuations = i8x16.bitmask(i8x16.lt_s(v128.load(at + done), i8x16.splat(-64)));
      length -= popcnt(continuations & ((1 << min<u32>(size - done, 16)) - 1));
    }
    store<i64>(lengths + i * 8, length);
  }
}

function isBefore(a: usize, b: usize): bool {
  return inline.always(compareBytes(load<u32>(a), load<u32>(a, 4), load<u32>(b), load<u32>(b, 4))) < 0;
}

/** Writes the first and the last of at least one span, in byte order, to `out`. */
export function extremeSpans(spans: usize, count: u32, out: usize): void {
  let least = spans;
  let most = spans;
  for (let span = spans + 8, end = spans + count * 8; span < end; span += 8) {
    if (inline.always(isBefore(span, least))) least = span;
    else if (inline.always(isBefore(most, span))) most = span;
  }
  store<u64>(out, load<u64>(least));
  store<u64>(out, load<u64>(most), 8);
}
