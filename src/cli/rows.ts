import { printRows, type RowFormat } from './output/print.ts';
import type { ViewSwitches } from './switches.ts';
import { withView } from './view.ts';

type Switches = ViewSwitches & { readonly format?: RowFormat };

export const runCat = (paths: string[], switches: Switches): Promise<void> =>
  withView(paths, switches, (view) => printRows(view, switches.format));

export const runHead = (paths: string[], switches: Switches): Promise<void> =>
  runCat(paths, { ...switches, limit: switches.limit ?? switches.sample ?? 10 });
