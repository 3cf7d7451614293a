import { DataType } from 'apache-arrow';
import { withChildren, withType } from '../../arrow/fields.ts';
import type { StoredField } from '../../arrow/stored-schema.ts';
import { corrupt } from '../../errors.ts';
import type { Projection } from '../../table/projection.ts';

/** A stored field with its place in a batch, whose nodes and buffers are listed depth first. */
export interface Column extends StoredField {
  readonly node: number;
  /** The stored names, joined by dots. */
  readonly path: string;
  readonly children: readonly Column[];
}

/** The columns that one kind of batch holds: the table's, or the one of a dictionary. */
export interface Columns {
  readonly roots: readonly Column[];
  /** By their `node`. */
  readonly all: readonly Column[];
}

/** Numbers `fields`, and adds the columns of each dictionary that they use to `dictionaries`. */
export function placeColumns(fields: readonly StoredField[], dictionaries: Map<bigint, Columns>): Columns {
  const all: Column[] = [];

  function place(stored: StoredField, parent: string): Column {
    const children: Column[] = [];
    const column = { ...stored, node: all.length, path: parent + stored.field.name, children };
    all.push(column);
    const id = stored.dictionaryId;
    if (id === undefined) {
      for (const child of stored.children) children.push(place(child, `${column.path}.`));
      return column;
    }
    const entries = placeColumns(stored.children, dictionaries);
    const known = dictionaries.get(id) ?? entries;
    // This also refuses a dictionary that holds itself, as its entries would be nested less deep the second time.
    if (shapeOf(known) !== shapeOf(entries)) throw corrupt(`dictionary ${id} is given two different types`);
    dictionaries.set(id, known);
    return column;
  }

  return { roots: fields.map((field) => place(field, '')), all };
}

const shapeOf = ({ all }: Columns): string => all.map(({ storage, field }) => `${storage} ${field.type}`).join();

export function projectColumns(columns: readonly Column[], projections: readonly Projection[]): Column[] {
  return projections.map(({ index, children }) => (children ? narrowed(columns[index], children) : columns[index]));
}

function narrowed(column: Column, projections: readonly Projection[]): Column {
  if (column.storage === 'run-end encoded') {
    const values = narrowed(column.children[1], projections);
    return { ...column, field: withType(column.field, values.field.type), children: [column.children[0], values] };
  }
  // Neither can be taken apart.
  if (column.storage === 'dictionary' || DataType.isUnion(column.field.type)) return column;
  const children = projectColumns(column.children, projections);
  const fields = children.map(({ field }) => field);
  return { ...column, field: withChildren(column.field, fields), children };
}

export const withDescendants = (column: Column): Column[] => [column, ...column.children.flatMap(withDescendants)];
