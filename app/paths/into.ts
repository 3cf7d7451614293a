import type { ColumnPath, PathStep } from '../../src/table/path.ts';

/** The path that goes on from `path` by `more`. */
export const into = ({ column, steps }: ColumnPath, ...more: PathStep[]): ColumnPath => ({
  column,
  steps: [...steps, ...more],
});
