import { decodeText } from '../../values/bytes-text.ts';

const ANY_RUN = -1;
const ANY_CHARACTER = -2;

/** UTF-8 bytes and wildcards. */
export interface LikePattern {
  readonly units: Int16Array;
  readonly ignoresCase: boolean;
}

const encoder = new TextEncoder();
const ASCII_LOWER = new Uint8Array(256).map((_, byte) => (byte >= 65 && byte <= 90 ? byte + 32 : byte));

/** Character by character, as DuckDB does: JavaScript alone would treat these two by their context. */
const lowerCase = (text: string): string => text.replaceAll('Σ', 'σ').replaceAll('İ', 'i').toLowerCase();

export function compileLike(pattern: string, ignoresCase: boolean, escapeCharacter?: string): LikePattern {
  const units: number[] = [];
  let isEscaped = false;
  for (const character of pattern) {
    const isEscape: boolean = !isEscaped && character === escapeCharacter;
    if (!isEscape && !isEscaped && '%_'.includes(character)) units.push(character === '%' ? ANY_RUN : ANY_CHARACTER);
    else if (!isEscape) units.push(...encoder.encode(ignoresCase ? lowerCase(character) : character));
    isEscaped = isEscape;
  }
  return { units: Int16Array.from(units), ignoresCase };
}

/** The bytes that every match starts with. */
export function prefixOf({ units, ignoresCase }: LikePattern): Uint8Array {
  const wildcard = units.findIndex((unit) => unit < 0);
  return Uint8Array.from(units.subarray(0, ignoresCase ? 0 : wildcard < 0 ? undefined : wildcard));
}

let folded = new Uint8Array(256);

export function isLike({ units, ignoresCase }: LikePattern, bytes: Uint8Array, start: number, end: number): boolean {
  if (!ignoresCase) return matches(units, bytes, start, end);
  if (folded.length < end - start) folded = new Uint8Array(end - start);
  const lower = folded;
  let seen = 0;
  for (let at = start; at < end; at++) {
    seen |= bytes[at];
    lower[at - start] = ASCII_LOWER[bytes[at]];
  }
  if (seen < 128) return matches(units, lower, 0, end - start);
  const text = encoder.encode(lowerCase(decodeText(bytes.subarray(start, end))));
  return matches(units, text, 0, text.length);
}

const continues = (byte: number): boolean => (byte & 0xc0) === 0x80;

/** Only the last `%` is ever tried again, so the time is at most the product of the two lengths. */
function matches(units: Int16Array, bytes: Uint8Array, start: number, end: number): boolean {
  let unit = 0;
  let retryUnit = -1;
  let retryAt = 0;
  for (let at = start; at < end; ) {
    const wanted = unit < units.length ? units[unit] : 256;
    if (wanted === bytes[at]) {
      unit++;
      at++;
    } else if (wanted === ANY_CHARACTER) {
      unit++;
      do at++;
      while (at < end && continues(bytes[at]));
    } else if (wanted === ANY_RUN) {
      if (++unit === units.length) return true;
      retryUnit = unit;
      retryAt = at;
    } else {
      if (retryUnit < 0) return false;
      const first = units[retryUnit];
      do retryAt++;
      while (retryAt < end && (first >= 0 ? bytes[retryAt] !== first : continues(bytes[retryAt])));
      unit = retryUnit;
      at = retryAt;
    }
  }
  while (unit < units.length && units[unit] === ANY_RUN) unit++;
  return unit === units.length;
}
