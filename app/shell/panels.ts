import { create } from 'zustand';
import { useFile } from '../file/store.ts';
import { useView } from '../view/store.ts';

export type MainTab = 'Rows' | 'Layout' | 'Files';

interface Panels {
  readonly tab: MainTab;
  readonly columns: boolean;
  /** Unset until the user decides; until then, the first selected cell opens it. */
  readonly inspector?: boolean;
  readonly inspectorWidth: number;
  /** Rises each time that the keyboard should go to the column list's search box. */
  readonly findRequests: number;
}

export type Panel = 'columns' | 'inspector';

/** Whether panels lie over or under the grid rather than beside it. The style sheets use the same width. */
export const isNarrow = (): boolean => innerWidth < 720;

export const usePanels = create<Panels>(() => ({
  tab: 'Rows',
  columns: innerWidth >= 1100,
  inspectorWidth: 360,
  findRequests: 0,
}));

export function showTab(tab: MainTab): void {
  usePanels.setState({ tab });
}

// Another file, a new filter and a jump to a cell are all answered by the rows.
useFile.subscribe(({ file }, before) => {
  if (file !== before.file) showTab('Rows');
});
useView.subscribe(({ filter, selection }, before) => {
  const isAsked = filter !== before.filter || (selection && selection !== before.selection);
  if (isAsked && usePanels.getState().tab !== 'Rows') showTab('Rows');
});

export function showPanel(panel: Panel, isShown: boolean): void {
  usePanels.setState({ [panel]: isShown, findRequests: 0 });
}

export function findColumn(): void {
  usePanels.setState(({ findRequests }) => ({ columns: true, findRequests: findRequests + 1 }));
}

export function useIsShown(panel: Panel): boolean {
  const hasSelection = useView((view) => view.selection !== undefined);
  return usePanels((panels) => panels[panel]) ?? hasSelection;
}
