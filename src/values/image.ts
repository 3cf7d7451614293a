import { hexText } from './bytes-text.ts';
import type { Value } from './value.ts';

export interface Image {
  readonly bytes: Uint8Array;
  readonly mime: string;
}

// Matched against the first bytes in hex. SVG is left out on purpose: it is a document that can run scripts.
const SIGNATURES: [mime: string, start: RegExp][] = [
  ['image/png', /^89504e470d0a1a0a/],
  ['image/jpeg', /^ffd8ff/],
  ['image/gif', /^474946383[79]61/],
  ['image/webp', /^52494646.{8}57454250/],
  // An `ftyp` box with `avif` or `avis` among its brands.
  ['image/avif', /^.{8}66747970(.{8})*617669(66|73)/],
  // "BM" alone is too common, so the size of the second header must be one of the known ones.
  ['image/bmp', /^424d.{24}(0c|28|34|38|40|6c|7c)000000/],
];

/** The picture that a value holds: bytes that start like one, alone or in a `{bytes, path}` struct. */
export function imageIn(value: Value): Image | undefined {
  if (value.kind === 'struct' && value.length === 2) {
    const names = [value.key(0), value.key(1)];
    return names.includes('bytes') && names.includes('path') ? imageIn(value.item(names.indexOf('bytes'))) : undefined;
  }
  if (value.kind !== 'bytes') return undefined;
  const start = hexText(value.bytes.subarray(0, 32));
  const match = SIGNATURES.find(([, signature]) => signature.test(start));
  return match && { bytes: value.bytes, mime: match[0] };
}
