import { create } from 'zustand';
import { useView } from '../view/store.ts';

interface Panels {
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

export const usePanels = create<Panels>(() => ({ columns: innerWidth >= 1100, inspectorWidth: 360, findRequests: 0 }));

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
