import { create } from 'zustand';
import type { CellAddress } from '../view/state.ts';

export interface CellMenuPlace {
  readonly cell: CellAddress;
  /** In the window. */
  readonly x: number;
  readonly y: number;
}

export const useCellMenu = create<{ place?: CellMenuPlace }>(() => ({}));

export function openCellMenu(place: CellMenuPlace): void {
  useCellMenu.setState({ place });
}

export function closeCellMenu(): void {
  useCellMenu.setState({ place: undefined });
}
