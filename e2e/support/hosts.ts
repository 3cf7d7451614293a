import { Host, type Quirks } from '../../test/hosts/host.ts';
import { test as base } from './viewer.ts';

type StartHost = (files: Record<string, Uint8Array>, quirks?: Quirks) => Promise<Host>;

/** `startHost` serves files from a second origin until the test ends. */
export const test = base.extend<{ startHost: StartHost }>({
  startHost: async ({ viewer: _ }, use) => {
    const hosts: Host[] = [];
    await use(async (files, quirks) => {
      hosts.push(await Host.start(files, quirks));
      return hosts[hosts.length - 1];
    });
    for (const host of hosts) host.close();
  },
});
