import { type Data, DataType, type Field, type Schema } from 'apache-arrow';
import { valuesType } from '../paths/field.ts';
import { type PathReader, pathReader } from '../paths/path-reader.ts';
import { pathText } from '../paths/text.ts';
import { typeLabel } from '../values/type-label.ts';
import { isVariant } from '../variant/field.ts';
import { familyOf } from './evaluate/family.ts';
import { FILTER_FUNCTIONS } from './evaluate/functions.ts';
import type { Lane } from './evaluate/lanes.ts';
import { testPairs } from './evaluate/pairs.ts';
import { invert, type Mask, Tester } from './evaluate/tester.ts';
import { lanesOf } from './evaluate/variant-lanes.ts';
import { type BoundPath, hasAnyStep } from './language/bind.ts';
import { FilterError } from './language/filter-error.ts';
import { bracketOf, exampleFor } from './language/literal.ts';
import type { Condition, Literal, Operand, Pair, Test } from './language/syntax.ts';
import type { Probe } from './plan.ts';
import { witnessesOf } from './prune/witness.ts';

/** An operand, ready to be read. */
interface Input {
  readonly reader: PathReader;
  /** After the function, if there is one. */
  readonly field: Field;
  /** For errors: "`fare` is float64". */
  readonly description: string;
  lanesOf(data: Data): Lane[];
}

async function inputOf(schema: Schema, { path, apply }: Operand<BoundPath>): Promise<Input> {
  const reader = await pathReader(schema, path);
  const text = pathText(schema.fields, path);
  const description = `\`${text}\` is ${typeLabel(reader.field)}`;
  if (!apply) return { reader, field: reader.field, description, lanesOf: (data) => lanesOf(reader.field, data) };
  const { result: field, accepts, apply: call } = FILTER_FUNCTIONS[apply];
  if (!accepts(reader.field)) throw new FilterError(path.at, `${description}, which has no \`${apply}\``);
  return {
    reader,
    field,
    description: `\`${apply}(${text})\` is ${typeLabel(field)}`,
    lanesOf: (data) => [{ field, ...call(reader.field, data) }],
  };
}

/** A Variant takes any literal, and so does a column that holds only nulls. */
const takesAnything = (field: Field): boolean => isVariant(field) || DataType.isNull(valuesType(field));

function literalsOf(condition: Condition, at: number): readonly Literal[] {
  if (condition.kind === 'like') return [{ kind: 'string', text: '%', at }];
  if (condition.kind === 'between') return [condition.low, condition.high];
  return condition.kind === 'in' ? condition.literals : [condition.literal];
}

function checkLiterals({ field, description }: Input, condition: Condition, at: number): void {
  if (takesAnything(field)) return;
  const misfit = literalsOf(condition, at).find(
    (literal) => literal.kind !== 'null' && !bracketOf(literal, field, true),
  );
  if (!misfit) return;
  const example = exampleFor(field);
  const fault =
    condition.kind === 'like' ? 'is not text' : misfit.at === at ? 'is not a condition' : 'cannot take this value';
  const advice = example ? `Compare it with a value such as ${example}.` : 'Compare a field or an item of it.';
  throw new FilterError(misfit.at, `${description}, which ${fault}`, advice);
}

/** Passes the rows for which the test comes out as `wanted`. */
export async function testProbe(schema: Schema, test: Test<BoundPath>, wanted: boolean): Promise<Probe> {
  const { operand, condition, isNegated } = test;
  const input = await inputOf(schema, operand);
  checkLiterals(input, condition, operand.path.at);
  const { reader } = input;
  const wantsNoItem = hasAnyStep(operand.path) && !wanted;
  const tester = new Tester(condition, (wanted || wantsNoItem) !== isNegated, !isVariant(input.field));
  const testData = (data: Data): Mask =>
    operand.apply ? tester.testLane(input.lanesOf(data)[0]) : tester.testColumn(reader.field, data);
  return {
    kind: 'probe',
    needs: reader.needs,
    witnesses: wantsNoItem || operand.apply ? undefined : witnessesOf(reader, operand.path, tester),
    evaluate(batch, projection) {
      const { data, parents } = reader.extract(batch, projection);
      const passed = testData(data);
      if (!parents) return passed;
      const mask = new Uint8Array(batch.numRows);
      for (let item = 0; item < parents.length; item++) mask[parents[item]] |= passed[item];
      return wantsNoItem ? invert(mask) : mask;
    },
  };
}

export async function pairProbe(schema: Schema, pair: Pair<BoundPath>, wanted: boolean): Promise<Probe> {
  const inputs = [await inputOf(schema, pair.left), await inputOf(schema, pair.right)];
  const [a, b] = inputs.map(({ field }) => familyOf(field)?.name);
  if (!inputs.some(({ field }) => takesAnything(field)) && (!a || a !== b)) {
    const cause = `${inputs[0].description} and ${inputs[1].description}, so they cannot be compared`;
    throw new FilterError(pair.right.path.at, cause);
  }
  return {
    kind: 'probe',
    needs: inputs.flatMap(({ reader }) => reader.needs),
    evaluate(batch, projection) {
      const [lefts, rights] = inputs.map((input) => input.lanesOf(input.reader.extract(batch, projection).data));
      return testPairs(lefts, pair.operator, rights, wanted, new Uint8Array(batch.numRows));
    },
  };
}
