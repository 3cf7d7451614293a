import type { Facts } from '../../table/layout.ts';
import { CODECS, ENCODINGS } from '../metadata/enums.ts';

/** Those that have a text, in order. */
export const factsOf = (texts: Record<string, string | false | undefined>): Facts =>
  Object.entries(texts).flatMap(([label, text]) => (text ? [[label, text] as const] : []));

const COUNT = new Intl.NumberFormat('en-US');

export const countText = (count: number | undefined): string => (count === undefined ? '' : COUNT.format(count));

export const ratioText = (rawBytes: number, bytes: number): string =>
  rawBytes > 0 && bytes > 0 ? `${(rawBytes / bytes).toFixed(2)}×` : '';

export const codecName = (codec: number): string => CODECS[codec] ?? `codec ${codec}`;
export const encodingName = (encoding: number): string => ENCODINGS[encoding] ?? `encoding ${encoding}`;
