// Every block has this many spare bytes on each side, so that a kernel may load a whole vector at either edge
// of its input and store one past the end of its output. What it finds there never reaches a result.
const SLACK: usize = 64;

/** Returns a 16-byte aligned block that is not cleared. Traps when memory cannot grow. */
export function alloc(size: usize): usize {
  return heap.alloc(size + 2 * SLACK) + SLACK;
}

export function free(block: usize): void {
  heap.free(block - SLACK);
}
