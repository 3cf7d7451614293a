// Apart from the reader, which loads on demand. A head has one character for each of a file's first bytes.

export const SIGNATURE_BYTES = 512;

const SCALAR = String.raw`(-?\d[\d.eE+-]*|"([^"\\\n]|\\.)*"|true|false|null)`;

/** A container, or a scalar alone on its line and followed by nothing or by more JSON. */
const JSON_START = new RegExp(
  String.raw`^(\xef\xbb\xbf)?[ \t\r\n]*([[{]|${SCALAR}[ \t\r]*\n\s*($|[[{"\d-]|true|false|null))`,
);

/** A file cut from a larger one may start in the middle of a line, and one that was pasted with a comment. */
const RECORD_ON_SECOND_LINE = /^[^\0\n]*\n\{ ?"/;

export const isJson = (head: string): boolean => JSON_START.test(head) || RECORD_ON_SECOND_LINE.test(head);

export const isGzip = (head: string): boolean => head.startsWith('\x1f\x8b');
