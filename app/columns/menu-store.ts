import { create } from 'zustand';

/** The id of the column whose menu is open. */
export const useColumnMenu = create<{ column?: string }>(() => ({}));

/** Of the element that the menu hangs from. */
export const headingId = (column: string): string => `heading-${column}`;

export function openColumnMenu(column: string): void {
  useColumnMenu.setState({ column });
}

export function closeColumnMenu(): void {
  useColumnMenu.setState({ column: undefined });
}
