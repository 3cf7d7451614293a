import { DataError, located } from '../errors.ts';
import { fileAddress, namesOf } from './address.ts';
import { Client } from './client.ts';
import { NoFile } from './failures.ts';
import { findFile, type RemoteFile } from './file.ts';
import { listFolder } from './listing.ts';
import type { RemoteOptions } from './options.ts';

/** What was found at some addresses. It can be posted to workers, which then all read the same state of it. */
export type Remote =
  | { readonly remote: 'file'; readonly name: string; readonly file: RemoteFile }
  | { readonly remote: 'folder'; readonly name: string; readonly files: readonly RemoteFile[] }
  /** A folder that cannot be listed, which only a Lance dataset can do without. */
  | { readonly remote: 'unlisted'; readonly name: string; readonly url: string };

/** Looks at one address, or at several that make one table. Loads no decoder, so a page may call it. */
export async function locate(
  addresses: readonly (URL | string)[],
  options: RemoteOptions & { signal?: AbortSignal } = {},
  client = new Client(options),
): Promise<Remote> {
  const urls = addresses.map(fileAddress);
  if (urls.length === 0) throw new DataError('io', 'There is no address to open.');
  const names = namesOf(urls);
  // One failure ends the requests for the others.
  const ended = new AbortController();
  const signal = AbortSignal.any(options.signal ? [options.signal, ended.signal] : [ended.signal]);
  const named = <T>(work: Promise<T>, name: string): Promise<T> =>
    work.catch((error) => Promise.reject(located(error, name)));
  try {
    if (urls.length === 1) return await named(locateOne(client, urls[0], names[0], signal), names[0]);
    const files = await Promise.all(urls.map((url, i) => named(findFile(client, url, names[i], signal), names[i])));
    return { remote: 'folder', name: names[0].split('/')[0], files };
  } finally {
    ended.abort();
  }
}

async function locateOne(client: Client, url: URL, name: string, signal: AbortSignal): Promise<Remote> {
  try {
    if (!url.pathname.endsWith('/')) return { remote: 'file', name, file: await findFile(client, url, name, signal) };
    const files = await listFolder(client, url, name, signal);
    if (files) return { remote: 'folder', name, files };
  } catch (error) {
    // A Lance file and a Lance dataset have the same extension.
    if (!(error instanceof NoFile && /(\/|\.lance)$/.test(url.pathname))) throw error;
  }
  return { remote: 'unlisted', name, url: url.href };
}
