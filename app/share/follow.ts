// Showing what an address stands for.

import { closeFile, openSource } from '../file/open.ts';
import { isLoopback, type Source } from '../file/source.ts';
import { type OpenFile, type Start, useFile } from '../file/store.ts';
import { type Notice, showNotice } from '../notices/notices.ts';
import { askUser } from '../notices/questions.ts';
import { useView } from '../view/store.ts';
import { fingerprintOf } from './fingerprint.ts';
import type { Link } from './link.ts';
import { startFrom } from './saved-view.ts';

const OTHER_DATA: Notice = {
  tone: 'warning',
  message: 'This is not the data that the link was made from, so the view may show other rows.',
};

export function applyView({ view }: Link, file: OpenFile): void {
  const start = startFrom(view, file);
  useView.setState(start.view, true);
  start.finish?.();
}

async function warnOfOtherData(link: Link, file: OpenFile): Promise<void> {
  // A file that cannot be read says so in the grid.
  const fingerprint = await fingerprintOf(file).catch(() => link.fingerprint);
  if (fingerprint !== link.fingerprint && useFile.getState().file === file) showNotice(OTHER_DATA);
}

async function startLinked(link: Link, file: OpenFile): Promise<Start> {
  const { view, finish } = startFrom(link.view, file);
  return {
    view,
    finish() {
      finish?.();
      void warnOfOtherData(link, file);
    },
  };
}

/** Somebody else's link must not make this page read from a server on the user's own computer unannounced. */
export async function mayFollow(urls: readonly string[]): Promise<boolean> {
  const local = urls.find(isLoopback);
  if (!local || isLoopback(location.href)) return true;
  return askUser({
    title: 'Open an address on this computer?',
    message: `The link points at ${new URL(local).host}, which is your own computer and not that of whoever made the link.`,
    action: 'Open',
  });
}

/** `known` is a source with the link's fingerprint that this page has had open. */
export async function followLink(link: Link, known: Source | undefined): Promise<void> {
  const { source, version } = link;
  const options = { version, start: (file: OpenFile) => startLinked(link, file) };
  const isKnown =
    known?.kind === 'urls' ? source.kind === 'urls' && `${source.urls}` === `${known.urls}` : source.kind === 'file';
  if (known && isKnown) return openSource(known, options);
  if (source.kind === 'sample') return openSource({ kind: 'sample', name: source.name }, options);
  if (source.kind === 'urls') return (await mayFollow(source.urls)) ? openSource(source, options) : undefined;
  closeFile();
  useFile.setState({ awaited: { ...options, name: source.name } });
}
