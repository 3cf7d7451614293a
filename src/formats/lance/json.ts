import type { Data } from 'apache-arrow';
import { withParts } from '../../arrow/array.ts';
import { getBit, validityOf } from '../../arrow/bitmap.ts';
import { joinPieces } from '../../io/read-ahead.ts';
import { utf8 } from '../../io/utf8.ts';
import { checkSize, MAX_PAGE_BYTES } from '../../limits.ts';
import { arrayOf } from './arrays.ts';
import { isJsonb, jsonbText } from './jsonb.ts';
import type { LanceField } from './schema.ts';

const holdsJson = ({ storage, children }: LanceField): boolean => storage === 'JSONB' || children.some(holdsJson);

/** `data`, an array of `stored`, with text in place of the JSONB at any depth. */
export function withJsonText(stored: LanceField, data: Data): Data {
  if (!holdsJson(stored)) return data;
  if (stored.storage === 'JSONB') return jsonTexts(data);
  const children = stored.children.map((child, i) => withJsonText(child, data.children[i]));
  return withParts(data, { children });
}

function jsonTexts(data: Data): Data {
  const { length, values, valueOffsets } = data;
  const validity = validityOf(data);
  const offsets = new Int32Array(length + 1);
  const texts: Uint8Array[] = [];
  let size = 0;
  for (let row = 0; row < length; row++) {
    if (!validity || getBit(validity, row)) {
      const text = textOf(values.subarray(valueOffsets[row], valueOffsets[row + 1]));
      size += text.length;
      checkSize('the JSON text', size, MAX_PAGE_BYTES);
      texts.push(text);
    }
    offsets[row + 1] = size;
  }
  return arrayOf(data.type, length, { validity, offsets, values: new Uint8Array(joinPieces(texts)) });
}

/** Lance 0.38 leaves the text as it came in a nested field and in a lone file, under the same type. */
function textOf(stored: Uint8Array): Uint8Array {
  if (stored.length === 0) return utf8('null');
  return isJsonb(stored) ? utf8(jsonbText(stored)) : stored;
}
