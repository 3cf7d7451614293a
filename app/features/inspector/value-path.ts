import type { Field } from 'apache-arrow';
import { quoted } from '../../../src/compute/language/write-literal.ts';
import { leadsSomewhere } from '../../../src/paths/field.ts';
import { nameText, pathText } from '../../../src/paths/text.ts';
import { type ColumnPath, hasAnyStep, into, type PathStep } from '../../../src/table/path.ts';
import { plainText } from '../../../src/values/json.ts';
import type { ContainerValue } from '../../../src/values/value.ts';

/** Where a value is in its row. */
export interface ValuePath {
  readonly fields: readonly Field[];
  /** As a filter takes it: `event."first name"`, `items[0].qty`, `tags['en']`. */
  readonly text: string;
  /** Undefined where no path leads: into a union or a string of JSON, past a map's odd key or a repeated name. */
  readonly source: ColumnPath | undefined;
}

export const placeOf = (fields: readonly Field[], source: ColumnPath): ValuePath => ({
  fields,
  source,
  text: pathText(fields, source),
});

function stepText(container: ContainerValue, index: number): string {
  const key = container.keyValue?.(index);
  if (!key) return container.kind === 'list' ? `[${index}]` : `.${nameText(container.key(index))}`;
  const text = plainText(key);
  return key.kind === 'number' || key.kind === 'boolean' ? `[${text}]` : `[${quoted(text)}]`;
}

function stepOf(container: ContainerValue, index: number): PathStep | undefined {
  if (container.kind === 'list') return index;
  const name = container.key(index);
  const key = container.keyValue?.(index);
  if (key?.kind === 'number') return Number.isSafeInteger(Number(name)) ? Number(name) : undefined;
  if (key || container.origin) return name;
  for (let earlier = 0; earlier < index; earlier++) if (container.key(earlier) === name) return undefined;
  return name;
}

/** The place of an item of the container that is at `place`. */
export function pathInto({ fields, text, source }: ValuePath, container: ContainerValue, index: number): ValuePath {
  // The list of all that a path with `[*]` reaches is not in the file, so an index into it means nothing there.
  if (source && hasAnyStep(source)) return { fields, text, source: undefined };
  const step = stepOf(container, index);
  const path = source && step !== undefined ? into(source, step) : undefined;
  return {
    fields,
    text: text + stepText(container, index),
    source: path && leadsSomewhere(fields, path) ? path : undefined,
  };
}
