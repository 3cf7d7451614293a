import { DataType, type Field } from 'apache-arrow';
import type { ColumnPath, PathStep } from '../table/path.ts';
import { routeOf, valuesType } from './field.ts';

const BARE_NAME = /^[a-z_]\w*$/i;
const KEYWORD = /^(and|or|not|in|is|null|true|false|like|ilike|between)$/i;

const quote = (text: string, mark: string): string => mark + text.replaceAll(mark, mark + mark) + mark;

/** A column's or field's name, in quotes where a filter needs them. */
export const nameText = (name: string): string =>
  BARE_NAME.test(name) && !KEYWORD.test(name) ? name : quote(name, '"');

/** A path as a filter takes it: `event."first name"`, `items[0].qty`, `items[*]`, `tags['en']`. */
export function pathText(fields: readonly Field[], path: ColumnPath): string {
  const { hops } = routeOf(fields, path);
  const isInMap = (depth: number): boolean => depth < hops.length && DataType.isMap(valuesType(hops[depth].from));
  return nameText(fields[path.column].name) + path.steps.map((step, depth) => stepText(step, isInMap(depth))).join('');
}

function stepText(step: PathStep, isMapKey: boolean): string {
  if (typeof step !== 'string') return `[${typeof step === 'number' ? step : '*'}]`;
  return isMapKey ? `[${quote(step, "'")}]` : `.${nameText(step)}`;
}
