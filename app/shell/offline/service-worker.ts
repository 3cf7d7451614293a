/** Copying the whole site would compete with the first rows for a slow network. */
const START_DELAY_MILLIS = 3000;
const CHECK_EVERY_MILLIS = 60 * 60_000;

/** Keeps a copy of the site for offline use. `onUpdate` gets the function that moves to a new version. */
export function keepOffline(onUpdate: (reload: () => void) => void): void {
  // The command serves the page without its manifest, since nothing should be kept for an address that is used once.
  const isWanted = 'serviceWorker' in navigator && document.querySelector('link[rel="manifest"]');
  // Without the copy, as in a private window, the page still works online.
  if (isWanted) setTimeout(() => watch(onUpdate).catch(() => {}), START_DELAY_MILLIS);
}

async function watch(onUpdate: (reload: () => void) => void): Promise<void> {
  const registration = await navigator.serviceWorker.register('sw.js');

  function reload(): void {
    // Another tab may have moved to the new version already. This one is never reloaded unasked.
    const { waiting } = registration;
    if (!waiting) location.reload();
    waiting?.addEventListener('statechange', () => waiting.state === 'activated' && location.reload());
    waiting?.postMessage({ type: 'SKIP_WAITING' });
  }
  function offer(): void {
    if (registration.waiting && registration.active) onUpdate(reload);
  }
  function follow(): void {
    registration.installing?.addEventListener('statechange', offer);
  }

  offer();
  follow();
  registration.addEventListener('updatefound', follow);
  setInterval(() => registration.update().catch(() => {}), CHECK_EVERY_MILLIS);
}
