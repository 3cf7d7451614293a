import { DataType, type Field, type Schema } from 'apache-arrow';
import { isVariant } from '../../arrow/variant-field.ts';
import { type Hop, hopFrom, valuesType } from '../../paths/field.ts';
import { isRecordColumn } from '../../paths/text.ts';
import type { ColumnPath, PathStep } from '../../table/path.ts';
import { typeLabel } from '../../values/type-label.ts';
import { FilterError } from './filter-error.ts';
import { findName, nearestName } from './names.ts';
import type { WrittenPath } from './syntax.ts';

/** Spells names as the schema does. Throws a `FilterError` that names the nearest column, if it has no such path. */
export function bindPath(schema: Schema, { column: written, steps: writtenSteps, at }: WrittenPath): ColumnPath {
  const { fields } = schema;
  // A name that no column has is a key of JSON's records.
  if (typeof written === 'string' && isRecordColumn(fields, 0) && findName(schema.names as string[], written) < 0)
    return bindPath(schema, { column: 0, steps: [{ step: written, at }, ...writtenSteps], at });
  const column = typeof written === 'number' ? written : positionOf(fields, written, at, 'there is no column');
  let field: Field = fields[column];
  if (!field) throw new FilterError(at, `there is no column #${column + 1}`, `The last is #${fields.length}.`);
  const steps: PathStep[] = [];
  for (const { step: written, at: stepAt } of writtenSteps) {
    const type = valuesType(field);
    const isName = DataType.isStruct(type) && !isVariant(field) && typeof written === 'string';
    const step = isName
      ? type.children[positionOf(type.children, written, stepAt, `\`${field.name}\` has no field`)].name
      : written;
    const hop: Hop | undefined = isVariant(field) ? undefined : hopFrom(field, step);
    if (!hop && !isVariant(field)) {
      const part = typeof step === 'string' ? `field \`${step}\`` : 'such item';
      const advice = DataType.isList(type) ? 'Pick an item first, with `[0]` or `[*]`.' : undefined;
      throw new FilterError(stepAt, `\`${field.name}\` is ${typeLabel(field)} and has no ${part}`, advice);
    }
    steps.push(step);
    field = hop?.to ?? field;
  }
  return { column, steps };
}

function positionOf(fields: readonly Field[], name: string, at: number, fault: string): number {
  const names = fields.map((field) => field.name);
  const position = findName(names, name);
  if (position >= 0) return position;
  const nearest = names[nearestName(names, name)];
  throw new FilterError(at, `${fault} \`${name}\``, nearest === undefined ? undefined : `Did you mean \`${nearest}\`?`);
}
