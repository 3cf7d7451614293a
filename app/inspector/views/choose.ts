import { imageIn } from '../../../src/values/image.ts';
import { isContainer, type Value } from '../../../src/values/value.ts';
import { isTranscript } from './messages.ts';

export type ViewName = 'Picture' | 'Transcript' | 'Tree' | 'Text' | 'Hex' | 'Plain';

/** The ways in which a value can be shown, the best first. */
export function viewsOf(value: Value): ViewName[] {
  const picture: ViewName[] = imageIn(value) ? ['Picture'] : [];
  if (isContainer(value)) return isTranscript(value) ? ['Transcript', 'Tree'] : [...picture, 'Tree'];
  if (!('bytes' in value) || value.bytes.length === 0) return ['Plain'];
  if (value.kind === 'text') return ['Text', 'Hex'];
  return picture.length > 0 ? ['Picture', 'Hex'] : ['Hex', 'Text'];
}
