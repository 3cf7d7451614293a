const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const utf8 = (text: string): Uint8Array<ArrayBuffer> => encoder.encode(text);

/** Up to here, a loop costs less than the call to the decoder. */
const SHORT_BYTES = 12;

/** For the names in a schema, which are many and mostly short ASCII. Bytes that are not UTF-8 become U+FFFD. */
export function decodeName(bytes: Uint8Array): string {
  if (bytes.length > SHORT_BYTES) return decoder.decode(bytes);
  let name = '';
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] > 127) return decoder.decode(bytes);
    name += String.fromCharCode(bytes[at]);
  }
  return name;
}
