import { Field, List } from 'apache-arrow';
import type { ColumnPath } from '../../src/table/path.ts';

/** A path with `[*]` reaches any number of values in a row. */
export const hasManyValues = ({ steps }: ColumnPath): boolean => steps.some((step) => typeof step === 'object');

/** Of the column that shows such a path: a list of all the values that it reaches. */
export const listField = (item: Field): Field<List> => new Field(item.name, new List(item), false);
