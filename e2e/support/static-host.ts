import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

export interface StaticHost {
  readonly url: string;
  /** Each request as it came, with the sub-path taken off, as in `GET /icon.svg`. */
  readonly requests: string[];
  close(): void;
}

const SUB_PATH = '/some/sub-path';

/** Serves a folder under a sub-path, with no special header. The browser's own cache keeps nothing of it. */
export async function startStaticHost(folder = 'dist/site'): Promise<StaticHost> {
  const send = sirv(folder, { dev: true });
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const { method, url = '' } = request;
    const isInside = url.startsWith(`${SUB_PATH}/`);
    request.url = isInside ? url.slice(SUB_PATH.length) : `/outside${url}`;
    requests.push(`${method} ${request.url}`);
    send(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}/`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
