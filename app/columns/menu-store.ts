import { create } from 'zustand';

/** The id of the column whose menu is open. */
export const useColumnMenu = create<{ column?: string }>(() => ({}));

export const menuButtonId = (column: string): string => `column-menu-${column}`;

export function openColumnMenu(column: string): void {
  useColumnMenu.setState({ column });
}

export function closeColumnMenu(): void {
  useColumnMenu.setState({ column: undefined });
}
