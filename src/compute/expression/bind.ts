// Resolves an expression's names and settles its types, or throws a `FilterError` that says where it is wrong.

import type { Field, Schema } from 'apache-arrow';
import { isVariant } from '../../arrow/variant-field.ts';
import { pathField } from '../../paths/field.ts';
import { isRecordColumn, nameText } from '../../paths/text.ts';
import { wholeColumn } from '../../table/path.ts';
import { explainedFields } from '../../values/meaning/fields.ts';
import { quantityText } from '../../values/number-text.ts';
import { bindPath } from '../language/bind-path.ts';
import { FilterError } from '../language/filter-error.ts';
import { findName, nearestName } from '../language/names.ts';
import { NUMBER_WORDS } from '../language/parse-terms.ts';
import { type Expression, FUNCTIONS, isAggregate } from '../language/syntax.ts';
import { spellingOf } from '../language/tokens.ts';
import { quoted } from '../language/write-literal.ts';
import { canCast } from '../vector/cast.ts';
import { BOOLEAN } from '../vector/vector.ts';
import { type Bound, described } from './bound.ts';
import { checkedPair, checkedTest, refuseAnyItem } from './check-types.ts';
import { coerced, commonOf, familyName, isNull } from './coerce.ts';
import { bindConstant } from './constants.ts';
import type { Definition, Definitions } from './functions/definition.ts';
import { GENERAL_FUNCTIONS } from './functions/general.ts';
import { LIST_FUNCTIONS } from './functions/lists.ts';
import { NESTED_FUNCTIONS } from './functions/nested.ts';
import { NUMBER_FUNCTIONS } from './functions/numbers.ts';
import { TEXT_FUNCTIONS } from './functions/text.ts';
import { TIME_FUNCTIONS } from './functions/time.ts';
import { withStoredValues } from './named-values.ts';
import { fieldNamed } from './types.ts';

const DEFINITIONS: Definitions = {
  ...GENERAL_FUNCTIONS,
  ...NESTED_FUNCTIONS,
  ...NUMBER_FUNCTIONS,
  ...TEXT_FUNCTIONS,
  ...TIME_FUNCTIONS,
  ...LIST_FUNCTIONS,
};

/** Spelling out `in` and `between` repeats their operands, which could go on doubling. */
const MAX_NODES = 1_000_000;

class Binder {
  readonly #schema: Schema;
  #nodes = 0;

  constructor(schema: Schema) {
    this.#schema = schema;
  }

  /** A column that is named as the expression is written, as a grouping's are, stands in for one that cannot be bound. */
  readonly bind = (node: Expression): Bound => {
    if (++this.#nodes > MAX_NODES) throw new FilterError(node.at, 'the filter is too large');
    try {
      return this.#bind(node);
    } catch (error) {
      const column = error instanceof FilterError ? columnSpelled(this.#schema.fields, node.text) : -1;
      if (column < 0) throw error;
      return {
        text: node.text,
        at: node.at,
        kind: 'path',
        path: wholeColumn(column),
        field: this.#schema.fields[column],
      };
    }
  };

  /** A value that stands alone must be true. */
  readonly bindCondition = (node: Expression): Bound => {
    const bound = this.bind(node);
    if (bound.kind !== 'path' && (familyName(bound) === 'boolean' || isNull(bound))) return coerced(bound, BOOLEAN);
    const condition = {
      kind: 'compare',
      operator: '=',
      literal: { kind: 'boolean', value: true, at: node.at },
    } as const;
    return checkedTest({
      kind: 'test',
      operand: bound,
      condition,
      isNegated: false,
      field: BOOLEAN,
      text: node.text,
      at: node.at,
    });
  };

  #bind(node: Expression): Bound {
    const { text, at } = node;
    const truth = { text, at, field: BOOLEAN };
    switch (node.kind) {
      case 'literal':
      case 'list':
        return bindConstant(node);
      case 'path':
        return this.#bindPath(node);
      case 'and':
      case 'or':
        return { ...truth, kind: node.kind, terms: node.terms.map(this.bindCondition) };
      case 'not':
        return { ...truth, kind: 'not', term: this.bindCondition(node.term) };
      case 'test': {
        const operand = this.bind(node.operand);
        const explained = operand.kind === 'path' && pathField(explainedFields(this.#schema), operand.path);
        const condition = explained ? withStoredValues(node.condition, explained, operand.text) : node.condition;
        return checkedTest({ ...node, ...truth, operand, condition });
      }
      case 'pair': {
        const left = this.bind(node.left);
        return checkedPair({ ...node, ...truth, left, right: this.#bindCompared(node.right, left) });
      }
      case 'case':
        return this.#bindCase(node);
      case 'cast': {
        const [operand, field] = [this.bind(node.operand), fieldNamed(node.type)];
        if (!canCast(operand.field, field))
          throw new FilterError(at, `${described(operand)}, which cannot be cast to ${node.type.text}`);
        return { text, at, kind: 'cast', operand, field, mode: node.isTry ? 'try' : 'strict' };
      }
      case 'call':
        return { text, at, kind: 'call', name: node.name, ...this.#definitionOf(node)(...node.args.map(this.bind)) };
    }
  }

  #bindPath(node: Expression & { kind: 'path' }): Bound {
    const { text, at } = node;
    const { fields } = this.#schema;
    const digits = NUMBER_WORDS.get(text.toLowerCase());
    if (
      digits &&
      findName(
        fields.map(({ name }) => name),
        text,
      ) < 0
    )
      return bindConstant({ text, at, kind: 'literal', literal: { kind: 'number', text: digits, at } });
    const { column, steps } = bindPath(this.#schema, node.path);
    return { text, at, kind: 'path', path: { column, steps }, field: pathField(fields, { column, steps }) };
  }

  /** Beside text, a name that no column has was most likely meant as text. */
  #bindCompared(node: Expression, other: Bound): Bound {
    const word = node.kind === 'path' && node.path.steps.length === 0 ? node.path.column : undefined;
    const isText = isVariant(other.field) || familyName(other) === 'text';
    // Beside JSON's records any name may be a key, and only quotes that it does not need give it away.
    const mayBeKey = typeof word === 'string' && isRecordColumn(this.#schema.fields, 0) && node.text === nameText(word);
    if (
      isText &&
      !mayBeKey &&
      typeof word === 'string' &&
      findName(
        this.#schema.fields.map(({ name }) => name),
        word,
      ) < 0
    )
      throw new FilterError(node.at, `there is no column \`${word}\``, `Text takes single quotes: ${quoted(word)}.`);
    return this.bind(node);
  }

  #bindCase({ branches, otherwise, text, at }: Expression & { kind: 'case' }): Bound {
    const results = [...branches.map(([, result]) => result), ...(otherwise ? [otherwise] : [])].map(this.bind);
    const field = commonOf(results);
    const alike = results.map((result) => coerced(result, field));
    return {
      text,
      at,
      field,
      kind: 'case',
      branches: branches.map(([when], i) => [this.bindCondition(when), alike[i]]),
      otherwise: alike.at(branches.length),
    };
  }

  #definitionOf({ name, args, at }: Expression & { kind: 'call' }): Definition[2] {
    if (isAggregate(name))
      throw new FilterError(
        at,
        `\`${name}\` sums up many rows, and cannot stand here`,
        'Use it in the Group tab, or in `marquetry group`.',
      );
    if (!Object.hasOwn(DEFINITIONS, name))
      throw new FilterError(
        at,
        `there is no function \`${name}\``,
        `Did you mean \`${FUNCTIONS[nearestName(FUNCTIONS, name)]}\`?`,
      );
    const [min, max, bind] = DEFINITIONS[name];
    if (args.length >= min && args.length <= Math.min(max, MAX_ARGUMENTS)) return bind;
    throw new FilterError(
      at,
      `\`${name}\` takes ${min === max ? quantityText(min, 'argument') : `${min} to ${Math.min(max, MAX_ARGUMENTS)} arguments`}`,
    );
  }
}

const MAX_ARGUMENTS = 1000;
const MAX_SPELLED_LENGTH = 1000;

function columnSpelled(fields: readonly Field[], text: string): number {
  if (text.length > MAX_SPELLED_LENGTH) return -1;
  const spelling = spellingOf(text);
  // A grouping's keys come before its measures, and may have any name.
  const lastSpelled = (wanted: string): number => fields.findLastIndex(({ name }) => spellingOf(name) === wanted);
  const column = lastSpelled(spelling);
  return column < 0 && spelling === spellingOf('count(*)') ? lastSpelled(spellingOf('count')) : column;
}

/** Must have resolved before a text is bound. Regular expressions take a library, which loads only if one is used. */
export async function loadFunctions(...texts: readonly (string | undefined)[]): Promise<void> {
  if (/regexp_/i.test(texts.join()))
    Object.assign(DEFINITIONS, (await import('./functions/regexp.ts')).REGEXP_FUNCTIONS);
}

/** Only a path may give what is not a scalar. `schema` is as stored. */
export function bindExpression(schema: Schema, node: Expression): Bound {
  const bound = new Binder(schema).bind(node);
  if (bound.kind === 'list') throw new FilterError(node.at, 'a list of numbers can only be the argument of a function');
  if (bound.kind !== 'path') refuseAnyItem(bound);
  return bound;
}

export const bindFilter = (schema: Schema, node: Expression): Bound =>
  refuseAnyItem(new Binder(schema).bindCondition(node));
