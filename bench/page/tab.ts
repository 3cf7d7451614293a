// One tab of the site. Times are taken inside the page, from the user's event to the frame that answers it.

import { readFileSync } from 'node:fs';
import type { Browser, Page } from '@playwright/test';

export interface Site {
  readonly browser: Browser;
  readonly url: string;
}

/** Selectors, of which one must match and the other must not. */
interface State {
  readonly has: string;
  readonly lacks?: string;
}

export const BLANK_CELL = '[role=grid] [role=gridcell][aria-busy]';
const JOB = '.jobs li';

export const rowShown = (row: number): State => ({
  has: `[aria-rowindex="${row + 2}"] [role=gridcell]`,
  lacks: BLANK_CELL,
});

/** A user takes longer than this to find a file. */
const SETTLE_MILLIS = 1000;

export async function openTab({ browser, url }: Site, cores?: number): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, serviceWorkers: 'block' });
  page.setDefaultTimeout(60_000);
  if (cores) await page.addInitScript(`Object.defineProperty(navigator, 'hardwareConcurrency', { value: ${cores} })`);
  // tsx names functions through this, also those that are sent to the page.
  await page.addInitScript('globalThis.__name = (named) => named');
  await page.goto(url);
  await page.waitForTimeout(SETTLE_MILLIS);
  return page;
}

/** From the `event` that `act` causes until the page has been in each of `states`. */
export async function millisUntil(
  page: Page,
  event: string,
  states: State[],
  act: () => Promise<void>,
): Promise<number> {
  const timer = await page.evaluateHandle(
    ({ event, states }) => {
      const millis = (async () => {
        const { timeStamp } = await new Promise<Event>((heard) => addEventListener(event, heard, true));
        // Asking for every frame meanwhile would take a tenth of a core from the work that is timed.
        let onChange = (): void => {};
        const observer = new MutationObserver(() => onChange());
        observer.observe(document.body, { subtree: true, childList: true, attributes: true });
        for (const { has, lacks } of states) {
          while (!document.querySelector(has) || (lacks && document.querySelector(lacks)))
            await new Promise<void>((changed) => {
              onChange = changed;
            });
        }
        observer.disconnect();
        await new Promise(requestAnimationFrame);
        // A task that is queued in a frame runs once that is painted.
        await new Promise((painted) => setTimeout(painted));
        return performance.now() - timeStamp;
      })();
      return { millis };
    },
    { event, states },
  );
  await act();
  return timer.evaluate(({ millis }) => millis);
}

/** A job starts, and then none is left. */
export const JOB_DONE: State[] = [{ has: JOB }, { has: '[role=grid]', lacks: JOB }];

export const pickFile = (page: Page, path: string, states: State[]): Promise<number> =>
  millisUntil(page, 'input', states, () => page.locator('input[type=file]').setInputFiles(path));

export async function enter(page: Page, box: string, text: string, states: State[]): Promise<number> {
  await page.getByLabel(box, { exact: true }).fill(text);
  return millisUntil(page, 'keydown', states, () => page.keyboard.press('Enter'));
}

/** Of the largest renderer, which holds the page and its workers. */
export async function peakMegabytes({ browser }: Site): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]));
  return Math.round(Math.max(...peaks) / 1024);
}
