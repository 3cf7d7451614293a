const SLICE_MILLIS = 12;

let lastBreath = 0;

/** Lets waiting messages in, such as a cancel, if this thread has been busy for a while. Throws once aborted. */
export async function breathe(signal: AbortSignal | undefined): Promise<void> {
  if (!signal) return;
  if (performance.now() - lastBreath > SLICE_MILLIS) {
    // Unlike a timer, a message is not delayed by milliseconds.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    port1.close();
    lastBreath = performance.now();
  }
  signal.throwIfAborted();
}
