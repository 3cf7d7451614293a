import type { DataError } from '../errors.ts';
import { abortable, anySignal } from '../io/abortable.ts';
import { limitTo } from '../io/limit.ts';
import { exchange, type Reply, type Watch } from './exchange.ts';
import { explainRefusedRange, explainSilence, RetryableError, refusal } from './failures.ts';
import type { RemoteOptions } from './options.ts';
import { wrongRegion } from './region.ts';

export interface Patience {
  /** How long no byte may come. */
  readonly stallMillis: number;
  /** The first wait before another try. Each later one is twice as long. */
  readonly backOffMillis: number;
}

/** Browsers open six connections to an HTTP/1 host; more would wait there, and look stalled. */
const PARALLEL_REQUESTS = 6;
const TRIES: Record<RetryableError['kind'], number> = { interrupted: 6, unreachable: 6, stalled: 2 };
/** A host that has never answered is most likely blocked or mistyped, which the user should soon hear. */
const FIRST_CONTACT_TRIES = 3;
const LONGEST_WAIT_MILLIS = 30_000;

/** The requests of one opening: a few at a time, tried again when that may help, and counted. */
export class Client {
  readonly options: RemoteOptions;
  readonly #patience: Patience;
  readonly #inTurn = limitTo(PARALLEL_REQUESTS);
  /** Where each address led when it last answered. Going straight there saves a redirect's round trip. */
  readonly #targets = new Map<string, URL>();
  #fetchedBytes = 0;

  constructor(options: RemoteOptions, patience: Patience = { stallMillis: 20_000, backOffMillis: 250 }) {
    this.options = options;
    this.#patience = patience;
  }

  /** `use` gets an answer of success or 416, and is run again after a RetryableError. */
  get<T>(
    url: URL,
    headers: HeadersInit,
    signal: AbortSignal | undefined,
    use: (reply: Reply) => Promise<T>,
  ): Promise<T> {
    const watch: Watch = {
      stallMillis: this.#patience.stallMillis,
      signal,
      onBytes: (count) => {
        this.#fetchedBytes += count;
        this.options.onFetch?.(this.#fetchedBytes);
      },
    };
    // The turn is kept while backing off, so that a busy host is not sent others meanwhile.
    return this.#inTurn(() => this.#persist(url, watch, () => this.#attempt(url, headers, watch, use)), signal);
  }

  async #persist<T>(url: URL, watch: Watch, attempt: () => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof RetryableError)) throw error;
        const isSilent = error.kind === 'unreachable';
        const allowed = isSilent && !this.#targets.has(url.href) ? FIRST_CONTACT_TRIES : TRIES[error.kind];
        if (tries >= allowed || error.waitMillis > LONGEST_WAIT_MILLIS) {
          throw isSilent ? await this.#explainSilence(url, watch) : error;
        }
        const backOff = this.#patience.backOffMillis * 2 ** (tries - 1) * (1 + Math.random() / 2);
        await pause(Math.max(error.waitMillis, backOff), watch.signal);
      }
    }
  }

  async #explainSilence(url: URL, watch: Watch): Promise<DataError> {
    // Chromium fails a range that comes with a Content-Encoding just as it fails a request that CORS forbids.
    const isFirstInBrowser = globalThis.origin && !this.#targets.has(url.href);
    const whole = isFirstInBrowser ? await peek(url, {}, watch) : undefined;
    if (whole?.ok) return explainRefusedRange(whole.headers);
    // A request whose answer we may not read still tells whether there was one.
    return explainSilence(url, async () => !!(await peek(url, { method: 'HEAD', mode: 'no-cors' }, watch)));
  }

  async #attempt<T>(url: URL, headers: HeadersInit, watch: Watch, use: (reply: Reply) => Promise<T>): Promise<T> {
    const target = this.#targets.get(url.href) ?? url;
    let isAccepted = false;
    try {
      return await exchange(target, { headers }, watch, async (reply) => {
        const { response } = reply;
        if (!response.ok && response.status !== 416)
          throw (await wrongRegion(reply, url.host)) ?? refusal(response, url.host);
        isAccepted = true;
        this.#targets.set(url.href, response.redirected ? new URL(response.url) : target);
        return use(reply);
      });
    } catch (error) {
      if (isAccepted || target.href === url.href || watch.signal?.aborted) throw error;
      // The target may have expired, which looks like any other failure if its refusal has no CORS headers.
      this.#targets.set(url.href, url);
      if (error instanceof RetryableError && error.kind !== 'unreachable') throw error;
      return this.#attempt(url, headers, watch, use);
    }
  }
}

/** The answer without its body, if there is one. */
async function peek(url: URL, init: RequestInit, watch: Watch): Promise<Response | undefined> {
  try {
    return await exchange(url, init, watch, async ({ response }) => response);
  } catch {
    watch.signal?.throwIfAborted();
    return undefined;
  }
}

function pause(millis: number, signal: AbortSignal | undefined): Promise<unknown> {
  let timer: ReturnType<typeof setTimeout>;
  const elapsed = new Promise((resolve) => (timer = setTimeout(resolve, millis)));
  return abortable(elapsed, anySignal(signal)).finally(() => clearTimeout(timer));
}
