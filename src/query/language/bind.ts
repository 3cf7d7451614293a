import { DataType, type Field, type Schema } from 'apache-arrow';
import { valuesType } from '../../paths/field.ts';
import type { ColumnPath, PathStep } from '../../table/path.ts';
import { typeLabel } from '../../values/type-label.ts';
import { isVariant } from '../../variant/field.ts';
import { FilterError } from './filter-error.ts';
import { findName, nearestName } from './names.ts';
import type { Operand, Predicate, WrittenPath } from './syntax.ts';

/** A path that the schema has, with names spelled as the schema spells them. */
export interface BoundPath extends ColumnPath {
  /** Where the path ends; for a path into a Variant, that Variant. */
  readonly field: Field;
  /** What each step is taken from. */
  readonly containers: readonly ('struct' | 'list' | 'map' | 'variant')[];
  readonly at: number;
}

export const hasAnyStep = ({ steps }: ColumnPath): boolean => steps.some((step) => typeof step === 'object');

/** Resolves each path of a predicate, or throws a `FilterError`. Literals are checked when the filter is planned. */
export function bindFilter(schema: Schema, predicate: Predicate): Predicate<BoundPath> {
  const bind = (operand: Operand<WrittenPath>): Operand<BoundPath> => ({
    ...operand,
    path: bindPath(schema, operand.path),
  });
  switch (predicate.kind) {
    case 'and':
    case 'or':
      return { ...predicate, terms: predicate.terms.map((term) => bindFilter(schema, term)) };
    case 'not':
      return { ...predicate, term: bindFilter(schema, predicate.term) };
    case 'constant':
      return predicate;
    case 'test':
      return { ...predicate, operand: bind(predicate.operand) };
    case 'pair': {
      const [left, right] = [bind(predicate.left), bind(predicate.right)];
      const many = [left.path, right.path].find(hasAnyStep);
      if (many) throw new FilterError(many.at, 'a path with `[*]` can only be compared with a value');
      return { ...predicate, left, right };
    }
  }
}

function bindPath({ fields }: Schema, { column: written, steps: writtenSteps, at }: WrittenPath): BoundPath {
  const column = typeof written === 'number' ? written : positionOf(fields, written, at, 'there is no column');
  let field: Field = fields[column];
  if (!field) throw new FilterError(at, `there is no column #${column + 1}`, `The last is #${fields.length}.`);
  const steps: PathStep[] = [];
  const containers: BoundPath['containers'][number][] = [];
  for (const { step, at: stepAt } of writtenSteps) {
    const type = valuesType(field);
    let spelled = step;
    if (isVariant(field)) containers.push('variant');
    else if (DataType.isStruct(type) && typeof step === 'string') {
      containers.push('struct');
      field = type.children[positionOf(type.children, step, stepAt, `\`${field.name}\` has no field`)];
      spelled = field.name;
    } else if (DataType.isMap(type) && isKeyOf(type.children[0].type.children[0], step)) {
      containers.push('map');
      field = type.children[0].type.children[1];
    } else if ((DataType.isList(type) || DataType.isFixedSizeList(type)) && typeof step !== 'string') {
      containers.push('list');
      field = type.children[0];
    } else {
      const part = typeof step === 'string' ? `field \`${step}\`` : 'such item';
      const advice = DataType.isList(type) ? 'Pick an item first, with `[0]` or `[*]`.' : undefined;
      throw new FilterError(stepAt, `\`${field.name}\` is ${typeLabel(field)} and has no ${part}`, advice);
    }
    if (typeof step === 'number' && step < 0 && containers.at(-1) !== 'map')
      throw new FilterError(stepAt, 'an index cannot be negative', 'The first item is `[0]`.');
    steps.push(spelled);
  }
  return { column, steps, field, containers, at };
}

function isKeyOf(key: Field, step: PathStep): boolean {
  if (typeof step === 'object') return true;
  return typeof step === 'string' ? DataType.isUtf8(valuesType(key)) : DataType.isInt(valuesType(key));
}

function positionOf(fields: readonly Field[], name: string, at: number, fault: string): number {
  const names = fields.map((field) => field.name);
  const position = findName(names, name);
  if (position >= 0) return position;
  const nearest = names[nearestName(names, name)];
  throw new FilterError(at, `${fault} \`${name}\``, nearest === undefined ? undefined : `Did you mean \`${nearest}\`?`);
}
