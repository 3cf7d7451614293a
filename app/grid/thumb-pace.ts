// A dragged thumb passes a screenful with each pixel. Following every move would start reads only to drop them, and
// show nothing but blanks, so the view takes the next jump once the last one's rows have come.

import { useView } from '../view/store.ts';
import { currentGeometry } from './geometry.ts';
import { rowsDrawn } from './rows-drawn.ts';
import { positionAt } from './scroll.ts';

let awaited: number | undefined;
let isJumping = false;

/** Moves the rows to a fraction of their length, at once if the thumb has been let go. */
export async function followThumb(fraction: number, isLetGo: boolean): Promise<void> {
  awaited = isJumping && !isLetGo ? fraction : undefined;
  if (awaited !== undefined) return;
  const { top: former, metrics } = currentGeometry();
  const top = positionAt(fraction, metrics);
  useView.setState({ top });
  if (isJumping || Math.abs(top.row - former.row) * metrics.rowHeight < metrics.height) return;
  isJumping = true;
  await rowsDrawn();
  isJumping = false;
  if (awaited !== undefined) await followThumb(awaited, false);
}
