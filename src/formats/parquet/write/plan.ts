// From Arrow's fields to the nodes that are written, before any row is seen.

import { DataType, Dictionary, Field, Int32, List, Map_ } from 'apache-arrow';
import { Extension, extensionOf } from '../../../arrow/extension.ts';
import { isBytes, nestedLike } from '../../../arrow/fields.ts';
import { type DataError, unsupported } from '../../../errors.ts';
import { MAX_SCHEMA_DEPTH } from '../../../limits.ts';
import { typeLabel } from '../../../values/type-label.ts';
import { type Storage, storageOf } from './storage.ts';

interface SchemaPosition {
  /** The stored names from the top. */
  readonly path: readonly string[];
  /** The definition level from which it is not null. */
  readonly definition: number;
  /** How many lists it is inside. */
  readonly depth: number;
}

interface Planned extends SchemaPosition {
  /** As it reads back. */
  readonly field: Field;
  /** The type that each batch must bring, plain or as a dictionary's entries. */
  readonly source: DataType;
}

export interface LeafPlan extends Planned {
  readonly kind: 'leaf';
  readonly storage: Storage;
}

/** A union is a struct with a field for each member. A map's one child is the struct of its key and value. */
interface BranchPlan extends Planned {
  readonly kind: 'struct' | 'variant' | 'list' | 'map';
  readonly children: readonly Plan[];
}

export type Plan = LeafPlan | BranchPlan;

export const leafPlans = (plan: Plan): LeafPlan[] => (plan.kind === 'leaf' ? [plan] : plan.children.flatMap(leafPlans));

/** The error for something in a column that Parquet has no way to store. */
export function cannotHold({ path }: Pick<SchemaPosition, 'path'>, what: string): DataError {
  const advice = 'Leave the column out, or export as Arrow.';
  return unsupported(`Column \`${path.join('.')}\`: Parquet cannot hold ${what}`, advice);
}

export function planColumns(fields: readonly Field[]): Plan[] {
  if (fields.length === 0) throw unsupported('A Parquet file needs at least one column', 'Choose one.');
  return fields.map((field) => planField(field, { path: [], definition: 0, depth: 0 }));
}

const valueType = (type: DataType): DataType => (DataType.isDictionary(type) ? valueType(type.dictionary) : type);

function planField(given: Field, parent: SchemaPosition): Plan {
  const source = valueType(given.type);
  const nullable = given.nullable || DataType.isNull(source);
  const place = { ...parent, path: [...parent.path, given.name], definition: parent.definition + Number(nullable) };
  if (place.path.length > MAX_SCHEMA_DEPTH) throw cannotHold(place, `over ${MAX_SCHEMA_DEPTH} levels of nesting`);
  const planned = (type: DataType): Planned => ({ ...place, source, field: given.clone({ type, nullable }) });
  const branch = (kind: BranchPlan['kind'], children: Plan[], like = source): Plan => {
    const fields = children.map(({ field }) => field);
    return { kind, children, ...planned(nestedLike(like, fields)) };
  };
  const inside = { ...place, definition: place.definition + 1, depth: place.depth + 1 };

  if (DataType.isMap(source) && source.children[0].type.children.length === 2) {
    const [key, value] = source.children[0].type.children;
    const pair = [key.clone({ name: 'key', nullable: false }), value.clone({ name: 'value' })];
    const entries = new Field('key_value', nestedLike(source.children[0].type, pair), false);
    return branch('map', [planField(entries, inside)], new Map_(entries as Field));
  }
  if (DataType.isList(source) || DataType.isFixedSizeList(source) || DataType.isMap(source)) {
    const element = (source.children[0] as Field).clone({ name: 'element' });
    const item = planField(element, { ...inside, path: [...place.path, 'list'] });
    return branch('list', [item], DataType.isMap(source) ? new List(item.field) : source);
  }
  if (DataType.isStruct(source) || DataType.isUnion(source)) {
    if (source.children.length === 0) throw cannotHold(place, 'a struct with no fields');
    const fields = source.children.map((child) => (DataType.isUnion(source) ? child.clone({ nullable: true }) : child));
    const children = fields.map((child) => planField(child, place));
    return branch(extensionOf(given) === Extension.variant ? 'variant' : 'struct', children);
  }

  const storage = storageOf(source, given);
  if (!storage) throw cannotHold(place, `the type ${typeLabel(given)}`);
  const staysDictionary = DataType.isDictionary(given.type) && isBytes(source);
  // The entries are put in order of first use, so they no longer rank the values.
  const type = staysDictionary ? new Dictionary(source, new Int32(), null, false) : (storage.readAs ?? source);
  return { kind: 'leaf', storage, ...planned(type) };
}
