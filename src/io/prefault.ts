// The first write to each 4 KB of new memory is a page fault, and these cost a scan more than its decoding.
// A helper thread takes them instead. It is sent sizes, and never sees data.

const HELPER_SOURCE = `onmessage = ({ data: sizes }) => {
  const buffers = sizes.map((size) => {
    const bytes = new Uint8Array(size);
    for (let at = 0; at < size; at += 4096) bytes[at] = 0;
    return bytes.buffer;
  });
  postMessage(buffers, buffers);
};`;

const IDLE_MILLIS = 5000;

let helper: Worker | undefined;
let hasFailed = false;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
/** In the order of their requests. */
const waiting: ((buffers: ArrayBuffer[]) => void)[] = [];

function stopHelper(): void {
  helper?.terminate();
  helper = undefined;
  for (const resolve of waiting.splice(0)) resolve([]);
}

/** A content security policy may forbid the helper, and nothing depends on it. */
function giveUp(): void {
  hasFailed = true;
  stopHelper();
}

function startHelper(): Worker {
  const url = URL.createObjectURL(new Blob([HELPER_SOURCE], { type: 'text/javascript' }));
  try {
    const worker = new Worker(url);
    worker.onmessage = ({ data }) => {
      waiting.shift()?.(data);
      if (waiting.length === 0) idleTimer = setTimeout(stopHelper, IDLE_MILLIS);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      giveUp();
    };
    return worker;
  } finally {
    URL.revokeObjectURL(url);
  }
}

export const canPrefault = (): boolean =>
  !hasFailed && typeof Worker === 'function' && globalThis.navigator?.hardwareConcurrency > 1;

/** Zeroed buffers of these sizes, whose pages are already mapped. Gives none if the helper fails. */
export function prefault(sizes: readonly number[]): Promise<ArrayBuffer[]> {
  clearTimeout(idleTimer);
  return new Promise((resolve) => {
    waiting.push(resolve);
    try {
      helper ??= startHelper();
      helper.postMessage(sizes);
    } catch {
      giveUp();
    }
  });
}
