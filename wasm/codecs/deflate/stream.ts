// Inflates a gzip member a piece at a time. It can stop between any two symbols, and all that it needs to go on is in
// the first SAVED_BYTES of its state, so a copy of those is a place to seek to. The decoder for whole pages is faster,
// but cannot stop; the two share their code tables.

import { BAD_CHECKSUM, ENDS_EARLY, MALFORMED } from '../../status';
import { copyMatch } from '../copy';
import { extendCrc32 } from '../crc32';
import { DISTANCE_BITS, DISTANCE_TABLE, loadFixedCodes, readCodes, SYMBOL_BITS, SYMBOL_TABLE } from './block-codes';
import { END_OF_BLOCK, INVALID, LINK, MAX_CODE_BITS, WHOLE_MATCH } from './code-table';
import { inputEnd, isPastEnd, nextByte, openInput, position, readBits, seek } from './input';

/** The offsets of the state's i32 fields. The phase is negative after a fault. */
const PHASE: usize = 0;
/** How many whole bytes of input the latest call used, and how many bits of the next. */
const USED_BYTES: usize = 4;
const USED_BITS: usize = 8;
const IS_LAST_BLOCK: usize = 12;
const STORED_LEFT: usize = 16;
const CRC: usize = 20;
const SIZE: usize = 24;
const HISTORY: usize = 28;
/** The description of the current dynamic block's codes, and the bit at which it starts. */
const CODES_BIT: usize = 32;
const CODES: usize = 64;
const WINDOW: usize = 1024;
const WINDOW_BYTES: usize = 32768;
const SAVED_BYTES: usize = WINDOW + WINDOW_BYTES;

const BETWEEN_MEMBERS = 0;
const BETWEEN_BLOCKS = 1;
const IN_STORED = 2;
const IN_FIXED = 3;
const IN_DYNAMIC = 4;
const AT_TRAILER = 5;

const LONGEST_MATCH: usize = 258;
/** More than any one step reads. */
const INPUT_MARGIN: usize = 1024;

let to: usize = 0;

function lookUp(table: usize, width: u32, bits: u64): u32 {
  const entry = load<u32>(table + ((<u32>bits & ((1 << width) - 1)) << 2));
  if (!(entry & LINK)) return entry;
  const rest = <u32>(bits >> width) & ((1 << (MAX_CODE_BITS - width)) - 1);
  return load<u32>(table + (((entry >> 16) + rest) << 2)) + width * 0x101;
}

function lengthOrDistance(entry: u32, bits: u64): usize {
  return (entry >> 16) + ((<u32>bits & ((1 << entry) - 1)) >> ((entry >> 8) & 15));
}

/** Returns 1 at the end of the block, 0 at either stop, or a fault. */
function inflateSymbols(history: usize, srcStop: usize, outStop: usize): i32 {
  const stop = (<u64>srcStop) << 3;
  const end = (<u64>inputEnd) << 3;
  let at = position;
  let out = to;
  let status = 0;
  while (at <= stop && out < outStop) {
    let bits = load<u64>(<usize>(at >> 3)) >> (at & 7);
    let entry = inline.always(lookUp(SYMBOL_TABLE, SYMBOL_BITS, bits));
    if (<i32>entry < 0) {
      at += entry & 255;
      if (at > end) break;
      store<u8>(out++, entry >> 16);
      continue;
    }
    if (entry & (END_OF_BLOCK | INVALID)) {
      at += entry & 255;
      status = entry & INVALID ? MALFORMED : 1;
      break;
    }
    const length = entry & WHOLE_MATCH ? (entry >> 16) & 511 : inline.always(lengthOrDistance(entry, bits));
    const lengthBits = entry & WHOLE_MATCH ? (entry >> 8) & 15 : entry & 255;
    bits >>= lengthBits;
    entry = inline.always(lookUp(DISTANCE_TABLE, DISTANCE_BITS, bits));
    // An invalid entry gives the distance 0.
    const distance = inline.always(lengthOrDistance(entry, bits));
    at += lengthBits + (entry & 255);
    if (at > end || distance - 1 >= out - history) {
      status = MALFORMED;
      break;
    }
    inline.always(copyMatch(out, distance, length));
    out += length;
  }
  seek(at);
  to = out;
  return status;
}

/** Returns the phase in which the block is read. */
function openBlock(state: usize): i32 {
  store<i32>(state, readBits(1), IS_LAST_BLOCK);
  const kind = readBits(2);
  if (kind == 0) {
    seek((<u64>nextByte()) << 3);
    const size = readBits(16);
    store<u32>(state, size, STORED_LEFT);
    return (size ^ readBits(16)) == 0xffff ? IN_STORED : MALFORMED;
  }
  if (kind == 1) {
    loadFixedCodes();
    return IN_FIXED;
  }
  const start = <usize>(position >> 3);
  store<u32>(state, <u32>position & 7, CODES_BIT);
  if (kind != 2 || !readCodes()) return MALFORMED;
  memory.copy(state + CODES, start, nextByte() - start);
  return IN_DYNAMIC;
}

/** Returns 1 at the end of the block, 0 at a stop, or a fault. */
function copyStoredPart(state: usize, outStop: usize): i32 {
  const left = load<usize>(state, STORED_LEFT);
  const size = min(left, min(outStop - to, inputEnd - nextByte()));
  memory.copy(to, nextByte(), size);
  to += size;
  seek(position + ((<u64>size) << 3));
  store<usize>(state, left - size, STORED_LEFT);
  return size == left ? 1 : size == 0 ? ENDS_EARLY : 0;
}

function checkTrailer(state: usize): i32 {
  const trailer = nextByte();
  seek((<u64>(trailer + 8)) << 3);
  if (isPastEnd()) return ENDS_EARLY;
  return load<u64>(trailer) == load<u64>(state, CRC) ? BETWEEN_MEMBERS : BAD_CHECKSUM;
}

/** The tables are shared, so another stream may have replaced them since the last call. */
function restoreCodes(state: usize, phase: i32): void {
  if (phase == IN_FIXED) loadFixedCodes();
  if (phase != IN_DYNAMIC) return;
  openInput(state + CODES, state + WINDOW);
  readBits(load<u32>(state, CODES_BIT));
  readCodes();
}

/** Readies a state for the data that follows a member's header. */
export function startMember(state: usize): void {
  memory.fill(state, 0, CODES);
  store<i32>(state, BETWEEN_BLOCKS, PHASE);
}

/**
 * Writes up to `capacity` bytes of text at SAVED_BYTES into `state`, and returns how many. It stops short of the end
 * of its input unless that `isFinal`. A fault is left in the phase, after the text that came before it.
 */
export function inflatePiece(state: usize, src: usize, length: usize, isFinal: bool, capacity: usize): i32 {
  const out = state + SAVED_BYTES;
  const outStop = out + capacity - LONGEST_MATCH;
  const srcStop = isFinal ? src + length : src + length - INPUT_MARGIN;
  const history = out - load<usize>(state, HISTORY);
  let phase = load<i32>(state, PHASE);
  restoreCodes(state, phase);
  openInput(src, src + length);
  readBits(load<u32>(state, USED_BITS));
  to = out;
  while (phase > 0 && phase != AT_TRAILER && nextByte() <= srcStop && to < outStop) {
    if (phase == BETWEEN_BLOCKS) {
      phase = openBlock(state);
    } else {
      const status = phase == IN_STORED ? copyStoredPart(state, outStop) : inflateSymbols(history, srcStop, outStop);
      if (status != 0) phase = status < 0 ? status : load<bool>(state, IS_LAST_BLOCK) ? AT_TRAILER : BETWEEN_BLOCKS;
    }
    if (isPastEnd()) phase = ENDS_EARLY;
  }
  const written = to - out;
  store<u32>(state, extendCrc32(load<u32>(state, CRC), out, written), CRC);
  store<u32>(state, load<u32>(state, SIZE) + written, SIZE);
  store<u32>(state, min(to - history, WINDOW_BYTES), HISTORY);
  if (phase == AT_TRAILER && nextByte() <= srcStop) phase = checkTrailer(state);
  if (phase > 0) memory.copy(state + WINDOW, to - WINDOW_BYTES, WINDOW_BYTES);
  store<i32>(state, phase, PHASE);
  store<u32>(state, <usize>(position >> 3) - src, USED_BYTES);
  store<u32>(state, <u32>position & 7, USED_BITS);
  return <i32>written;
}
