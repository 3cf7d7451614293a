import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Network {
  readonly latencyMillis: number;
  readonly bitsPerSecond: number;
}

export const SLOW_NETWORK: Network = { latencyMillis: 150, bitsPerSecond: 10e6 };

const PACKET_BYTES = 16 * 2 ** 10;

/** The one line that all of a host's answers share. */
export class Wire {
  bytesSent = 0;
  readonly #network: Network | undefined;
  #freeAt = 0;

  constructor(network?: Network) {
    this.#network = network;
  }

  async roundTrip(): Promise<void> {
    if (this.#network) await sleep(this.#network.latencyMillis);
  }

  /** Ends early if the client goes away. */
  async send(response: ServerResponse, body: Uint8Array): Promise<void> {
    const closed = new Promise((resolve) => response.once('close', resolve));
    for (let at = 0; at < body.length && !response.destroyed; at += PACKET_BYTES) {
      const packet = body.subarray(at, at + PACKET_BYTES);
      if (this.#network) {
        this.#freeAt = Math.max(this.#freeAt, performance.now()) + (8000 * packet.length) / this.#network.bitsPerSecond;
        await sleep(Math.max(0, this.#freeAt - performance.now()));
      }
      this.bytesSent += packet.length;
      await Promise.race([closed, new Promise((resolve) => response.write(packet, resolve))]);
    }
  }
}
