import { BAD_NUMBER } from './faults';
import { endString, STRING_HEADER } from './strings';
import { byteAt, cursor, moveTo, takeWord } from './text';
import { endScalar, setTop, top } from './tree';

const MINUS: u32 = 0x2d;
const ZERO: u32 = 0x30;
const POINT: u32 = 0x2e;
const INFINITY: u64 = 0x7974696e69666e49;
const NAN: u64 = 0x4e614e;

/** Variant's primitive types. The wider integers and decimals follow the narrowest. */
const INT8: u32 = 3;
const DOUBLE: u32 = 7;
const DECIMAL4: u32 = 8;
const MAX_DIGITS: usize = 38;

/**
 * Rounding to a double is left to JavaScript, which does it correctly. This is the latest payload that waits for
 * it, or 0. Until then a payload holds where its text starts and ends, and the one before it follows, as three u32.
 */
export let lastDouble: usize = 0;

export function forgetDoubles(): void {
  lastDouble = 0;
}

function endDouble(node: usize, start: usize): i32 {
  const payload = top + 1;
  store<u8>(top, DOUBLE << 2);
  store<u32>(payload, start);
  store<u32>(payload, cursor, 4);
  store<u32>(payload, lastDouble, 8);
  lastDouble = payload;
  endScalar(node, 9);
  setTop(top + 4);
  return 0;
}

/** Moves past digits. Returns how many there were. */
function takeDigits(): usize {
  let at = cursor;
  while (inline.always(byteAt(at)) - ZERO <= 9) at++;
  const count = at - cursor;
  moveTo(at);
  return count;
}

/** Writes the number from `start` to the cursor, which has no exponent, with every digit. */
function endExact(node: usize, start: usize, isNegative: bool, scale: usize): i32 {
  let low: u64 = 0;
  let high: u64 = 0;
  let digits: usize = 0;
  for (let at = start + <usize>isNegative; at < cursor; at++) {
    const digit = <u64>load<u8>(at) - ZERO;
    if (digit > 9) continue;
    if (digits >= 19) high = high * 10 + (((low >> 32) * 10 + (((low & 0xffffffff) * 10 + digit) >> 32)) >> 32);
    low = low * 10 + digit;
    digits += <usize>((digits | <usize>digit) != 0);
  }
  // Only a double has a negative zero.
  if (digits == 0 && isNegative) return endDouble(node, start);
  digits = max(digits, scale);
  if (digits > MAX_DIGITS) {
    memory.copy(top + STRING_HEADER, start, cursor - start);
    endString(node, cursor - start);
    return 0;
  }
  if (isNegative) {
    high = ~high + <u64>(low == 0);
    low = 0 - low;
  }
  const value = <i64>low;
  if (scale == 0 && <i64>high == value >> 63) {
    const step: u32 = value == <i8>value ? 0 : value == <i16>value ? 1 : value == <i32>value ? 2 : 3;
    store<u8>(top, (INT8 + step) << 2);
    store<u64>(top, low, 1);
    endScalar(node, 1 + (1 << step));
    return 0;
  }
  const step: u32 = digits <= 9 ? 0 : digits <= 18 ? 1 : 2;
  store<u8>(top, (DECIMAL4 + step) << 2);
  store<u8>(top, scale, 1);
  store<u64>(top, low, 2);
  store<u64>(top, high, 10);
  endScalar(node, 2 + (4 << step));
  return 0;
}

/** Makes the number at the cursor the value of `node`. Returns `otherwise` if nothing like a number starts there. */
export function takeNumber(node: usize, otherwise: i32): i32 {
  const start = cursor;
  const isNegative = byteAt(start) == MINUS;
  moveTo(start + <usize>isNegative);
  const first = byteAt(cursor);
  const whole = takeDigits();
  if (whole == 0) {
    // These are not JSON, but Python writes them unless it is told not to.
    if (takeWord(INFINITY, 8) || (!isNegative && takeWord(NAN, 3))) return endDouble(node, start);
    return isNegative ? BAD_NUMBER : otherwise;
  }
  if (first == ZERO && whole > 1) return BAD_NUMBER;
  let scale: usize = 0;
  if (byteAt(cursor) == POINT) {
    moveTo(cursor + 1);
    scale = takeDigits();
    if (scale == 0) return BAD_NUMBER;
  }
  if ((byteAt(cursor) | 0x20) != 0x65) return endExact(node, start, isNegative, scale);
  const sign = byteAt(cursor + 1);
  moveTo(cursor + (sign == MINUS || sign == 0x2b ? 2 : 1));
  return takeDigits() == 0 ? BAD_NUMBER : endDouble(node, start);
}
