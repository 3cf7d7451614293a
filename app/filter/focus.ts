export const FILTER_ID = 'filter';

export function focusFilter(): void {
  document.getElementById(FILTER_ID)?.focus();
}
