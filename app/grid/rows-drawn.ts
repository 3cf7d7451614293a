import { GRID_ID } from './navigation.ts';

const POLL_MILLIS = 20;
const MOST_WAIT_MILLIS = 250;

export const lacksCells = (): boolean => document.querySelector(`#${GRID_ID} [aria-busy]`) !== null;

/** For what would slow the rows that are on their way. Resolves when they show, or are slow anyway. */
export async function rowsDrawn(): Promise<void> {
  const deadline = performance.now() + MOST_WAIT_MILLIS;
  do await new Promise((wake) => setTimeout(wake, POLL_MILLIS));
  while (lacksCells() && performance.now() < deadline);
}
