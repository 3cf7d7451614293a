import { plainText } from '../../src/values/json.ts';
import type { ContainerValue, Value } from '../../src/values/value.ts';

/** A field's name, a list's index, or a map's key. */
type Step = string | number | { readonly key: Value };

/** The way to a value, from its column's name down. */
export type Path = readonly Step[];

const BARE_NAME = /^[a-z_]\w*$/i;
const KEYWORD = /^(and|or|not|in|is|null|true|false|like|ilike|between)$/i;

export function stepInto(container: ContainerValue, index: number): Step {
  if (container.keyValue) return { key: container.keyValue(index) };
  return container.kind === 'list' ? index : container.key(index);
}

/** A path as a filter takes it: `event."first name"`, `items[0].qty`, `tags['en']`. */
export function pathText(path: Path): string {
  return path.map(stepText).join('').replace(/^\./, '');
}

function stepText(step: Step): string {
  if (typeof step === 'number') return `[${step}]`;
  if (typeof step === 'string') return `.${BARE_NAME.test(step) && !KEYWORD.test(step) ? step : quote(step, '"')}`;
  const text = plainText(step.key);
  return `[${step.key.kind === 'number' || step.key.kind === 'boolean' ? text : quote(text, "'")}]`;
}

const quote = (text: string, mark: string): string => mark + text.replaceAll(mark, mark + mark) + mark;
