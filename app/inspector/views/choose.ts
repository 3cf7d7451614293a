import { decodeText } from '../../../src/values/bytes-text.ts';
import { imageIn } from '../../../src/values/image.ts';
import { isContainer, type Value } from '../../../src/values/value.ts';
import { isTranscript } from './messages.ts';

export type ViewName = 'Picture' | 'Transcript' | 'Tree' | 'Text' | 'Hex' | 'Plain';

/** Longer text would hold up the grid's worker while it is parsed. */
const MOST_JSON_BYTES = 32 * 2 ** 20;
const JSON_START = /^\s*(\{\s*["}]|\[\s*([[\]{"]|(-?\d[\d.eE+-]*|true|false|null)\s*[,\]]))/;
const PEEK_BYTES = 256;

/** Whether a text starts and ends as a JSON object or array does. */
function seemsJson(bytes: Uint8Array): boolean {
  const [start, end] = [bytes.subarray(0, PEEK_BYTES), bytes.subarray(-PEEK_BYTES)].map((part) => decodeText(part));
  return bytes.length <= MOST_JSON_BYTES && JSON_START.test(start) && /[\]}]$/.test(end.trimEnd());
}

const jsonViews = ({ type }: Value): ViewName[] =>
  type === 'json' ? ['Tree', 'Text', 'Hex'] : ['Text', 'Tree', 'Hex'];

/** The ways in which a value can be shown, the best first. */
export function viewsOf(value: Value): ViewName[] {
  const picture: ViewName[] = imageIn(value) ? ['Picture'] : [];
  if (isContainer(value)) return isTranscript(value) ? ['Transcript', 'Tree'] : [...picture, 'Tree'];
  if (!('bytes' in value) || value.bytes.length === 0) return ['Plain'];
  if (value.kind === 'text') return !value.fault && seemsJson(value.bytes) ? jsonViews(value) : ['Text', 'Hex'];
  return picture.length > 0 ? ['Picture', 'Hex'] : ['Hex', 'Text'];
}
