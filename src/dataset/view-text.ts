// From the text of `select` and `sort` to a view.

import { bindExpression, loadFunctions } from '../compute/expression/bind.ts';
import { withBound } from '../compute/expression/computed.ts';
import { FilterError } from '../compute/language/filter-error.ts';
import { parseSelect, parseSort } from '../compute/language/parse-list.ts';
import type { Expression } from '../compute/language/syntax.ts';
import type { SortKey } from '../compute/sort/row-keys.ts';
import { type ColumnPath, wholeColumn } from '../table/path.ts';
import type { Table } from '../table/table.ts';
import type { View, ViewColumn } from './view.ts';

/** What is not a path becomes a computed column of the table that is returned. A sort may use a name from the selection. */
export async function viewOfText(
  stored: Table,
  select = '',
  sort = '',
): Promise<Pick<View, 'columns' | 'sort'> & { table: Table }> {
  await loadFunctions(select, sort);
  let table = stored;
  async function pathOf(expression: Expression, name = expression.text): Promise<ColumnPath> {
    const bound = bindExpression(table.schema, expression);
    if (bound.kind === 'path') return bound.path;
    table = await withBound(table, name, bound);
    return wholeColumn(table.schema.fields.length - 1);
  }

  const columns: ViewColumn[] = [];
  await FilterError.about('the selection', async () => {
    for (const item of select.trim() ? parseSelect(select) : []) {
      if (item === '*') columns.push(...stored.schema.fields.map((_, column) => wholeColumn(column)));
      else columns.push({ ...(await pathOf(item.expression, item.alias)), name: item.alias });
    }
  });
  const keys: SortKey[] = [];
  await FilterError.about('the sort', async () => {
    for (const { expression, isDescending } of sort.trim() ? parseSort(sort) : []) {
      if (expression.kind === 'literal')
        throw new FilterError(
          expression.at,
          'a constant puts the rows in no order',
          'Name a column, or write `#2` for the second.',
        );
      const name = expression.kind === 'path' && expression.path.steps.length === 0 && expression.path.column;
      keys.push({ path: columns.find((column) => column.name === name) ?? (await pathOf(expression)), isDescending });
    }
  });
  return { table, columns: columns.length > 0 ? columns : undefined, sort: keys };
}
