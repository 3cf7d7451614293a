import { preview } from '../../../src/values/preview.ts';
import type { ContainerValue, Value } from '../../../src/values/value.ts';

export interface Message {
  readonly role: string;
  /** One value, or the parts of a message that has several. */
  readonly parts: readonly Value[];
  /** Its other fields that are not null, such as `tool_calls`. */
  readonly extras: readonly [name: string, value: Value][];
}

/** A struct with more fields than this, or content with more parts, is not laid out as a message. */
const MOST_ITEMS = 64;
const ROLE_CHARS = 60;

function fieldsOf(value: Value): Map<string, Value> {
  if ((value.kind !== 'struct' && value.kind !== 'map') || value.length > MOST_ITEMS) return new Map();
  return new Map(Array.from({ length: value.length }, (_, index) => [value.key(index), value.item(index)]));
}

/** Reads `{role, content}`, or `{from, value}` as ShareGPT has it. */
export function messageIn(value: Value): Message | undefined {
  const fields = fieldsOf(value);
  const names = fields.has('role') ? ['role', 'content'] : ['from', 'value'];
  const [role, content] = names.map((name) => fields.get(name));
  // `from` and `value` are also the fields of a payment.
  if (role?.kind !== 'text' || !content || (names[0] === 'from' && content.kind !== 'text')) return undefined;
  return {
    role: preview(role, ROLE_CHARS),
    parts: partsOf(content),
    extras: [...fields].filter(([name, field]) => !names.includes(name) && field.kind !== 'null'),
  };
}

/** Content may be a list of parts such as `{type: "text", text: "…"}`, of which the text is the message. */
function partsOf(content: Value): Value[] {
  if (content.kind !== 'list' || content.length === 0 || content.length > MOST_ITEMS) return [content];
  return Array.from({ length: content.length }, (_, index) => {
    const part = content.item(index);
    const text = fieldsOf(part).get('text');
    return text?.kind === 'text' ? text : part;
  });
}

export const isTranscript = (value: ContainerValue): boolean =>
  value.kind === 'list' && value.length > 0 && messageIn(value.item(0)) !== undefined;
