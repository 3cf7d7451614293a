// Charts are no tab stops. Alt+Up goes from the grid to the chart of the current column.

import { headingId } from '../columns/menu-store.ts';
import { currentGeometry } from '../grid/geometry.ts';
import { currentCell, GRID_ID, moveTo } from '../grid/navigation.ts';

window.addEventListener('keydown', (event) => {
  if (!event.altKey || event.key !== 'ArrowUp' || document.activeElement?.id !== GRID_ID) return;
  event.preventDefault();
  const cell = currentCell();
  const placed = currentGeometry().layout.columns[cell.column];
  if (!placed) return;
  moveTo(cell);
  // The heading may only now be scrolling into the page.
  requestAnimationFrame(() => {
    const heading = document.getElementById(headingId(placed.column.id));
    heading?.querySelector<HTMLElement>('.chart')?.focus({ preventScroll: true });
  });
});
