import type { Field } from 'apache-arrow';
import { isRecordField } from '../arrow/variant-field.ts';
import type { ColumnPath, PathStep } from '../table/path.ts';
import { routeOf } from './field.ts';

const BARE_NAME = /^[a-z_]\w*$/i;
const KEYWORD = /^(and|or|not|in|is|null|true|false|like|ilike|between)$/i;

/** A word of the filter language, which as a name needs quotes. */
export const isKeyword = (name: string): boolean => KEYWORD.test(name);

const quote = (text: string, mark: string): string => mark + text.replaceAll(mark, mark + mark) + mark;

/** A column's or field's name, in quotes where a filter needs them. */
export const nameText = (name: string): string => (BARE_NAME.test(name) && !isKeyword(name) ? name : quote(name, '"'));

/** Whether a column holds the records of JSON, whose keys can be named as if they were columns. */
export const isRecordColumn = (fields: readonly Field[], column: number): boolean =>
  column === 0 && fields.length > 0 && isRecordField(fields[0]);

/** The key that a path into the records starts with, if no column or number goes by that name. */
function bareKey(fields: readonly Field[], { column, steps: [key] }: ColumnPath): string | undefined {
  if (typeof key !== 'string' || !isRecordColumn(fields, column) || /^(nan|inf|infinity)$/i.test(key)) return undefined;
  return fields.some(({ name }) => name.toLowerCase() === key.toLowerCase()) ? undefined : key;
}

/** What a column of the grid is called. */
export function pathLabel(fields: readonly Field[], path: ColumnPath): string {
  if (path.steps.length > 0) return (path.steps.length === 1 && bareKey(fields, path)) || pathText(fields, path);
  return isRecordColumn(fields, path.column) ? 'whole row' : fields[path.column].name;
}

/** A path as a filter takes it: `event."first name"`, `items[0].qty`, `items[*]`, `tags['en']`. */
export function pathText(fields: readonly Field[], path: ColumnPath): string {
  const { hops } = routeOf(fields, path);
  const isInMap = (depth: number): boolean => hops[depth]?.container === 'map';
  const steps = path.steps.map((step, depth) => stepText(step, isInMap(depth))).join('');
  return bareKey(fields, path) === undefined ? nameText(fields[path.column].name) + steps : steps.slice(1);
}

function stepText(step: PathStep, isMapKey: boolean): string {
  if (typeof step !== 'string') return `[${typeof step === 'number' ? step : '*'}]`;
  return isMapKey ? `[${quote(step, "'")}]` : `.${nameText(step)}`;
}
