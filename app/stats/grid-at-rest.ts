import { lacksCells } from '../grid/rows-drawn.ts';
import { useView } from '../view/store.ts';

const REST_MILLIS = 200;
const POLL_MILLIS = 40;

let activeAt = 0;

useView.subscribe((now, before) => {
  if (now.top !== before.top || now.left !== before.left) activeAt = performance.now();
});

/** Resolves once the grid has all its cells and has not moved for a moment. Statistics wait for this as they go. */
export async function gridAtRest(): Promise<void> {
  for (;;) {
    if (lacksCells()) activeAt = performance.now();
    if (performance.now() - activeAt >= REST_MILLIS) return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLIS));
  }
}
