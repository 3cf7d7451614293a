// Showing what an address stands for.

import { linkedSource } from '../../features/share/current-link.ts';
import { fingerprintOf } from '../../features/share/fingerprint.ts';
import type { Link } from '../../features/share/link.ts';
import { restoreView } from '../../features/share/saved-view.ts';
import { type Notice, showNotice } from '../../tab/notices.ts';
import { isLoopback, type Source } from '../../tab/source.ts';
import type { Tab } from '../../tab/tab.ts';
import { startingView } from '../../tab/view/starting-view.ts';
import { openSource } from '../opening/open.ts';
import type { Shell } from '../shell.ts';
import { activate } from '../tabs.ts';

const OTHER_DATA: Notice = {
  tone: 'warning',
  message: 'This is not the data that the link was made from, so the view may show other rows.',
};

/** A file that cannot be read says so in the grid. */
const hasLinkedData = async (tab: Tab, link: Link): Promise<boolean> =>
  (await fingerprintOf(tab).catch(() => link.fingerprint)) === link.fingerprint;

/** A file with neither the link's name nor its data is shown as it is, and the link goes on waiting. */
async function restoreInFile(shell: Shell, link: Link, name: string, tab: Tab): Promise<void> {
  const isLinked = await hasLinkedData(tab, link);
  const linked = linkedSource(tab);
  if (isLinked) shell.store.setState({ awaited: undefined });
  if (isLinked || ('name' in linked && linked.name === name)) {
    if (!isLinked) showNotice(tab, OTHER_DATA);
    return restoreView(tab, link.view);
  }
  tab.view.setState(await startingView(tab), true);
  showNotice(tab, {
    tone: 'warning',
    message: `The link is a view of ${name}, not of this file. Drop ${name} to see the view.`,
    actions: [{ label: 'Use the view here', run: () => restoreView(tab, link.view) }],
  });
}

/** Somebody else's link must not make this page read from a server on the user's own computer unannounced. */
export async function mayFollow(shell: Shell, urls: readonly string[]): Promise<boolean> {
  const local = urls.find(isLoopback);
  if (!local || isLoopback(location.href)) return true;
  return shell.ask({
    title: 'Open an address on this computer?',
    message: `The link points at ${new URL(local).host}, which is your own computer and not that of whoever made the link.`,
    action: 'Open',
  });
}

/** `known` is a source with the link's fingerprint that this page has had open. `id` is of the tab to replace. */
export async function followLink(shell: Shell, link: Link, known: Source | undefined, id?: string): Promise<void> {
  const { source, tables, version, reading, added } = link;
  function restore(tab: Tab): void {
    restoreView(tab, link.view);
    void hasLinkedData(tab, link).then((isLinked) => isLinked || showNotice(tab, OTHER_DATA));
  }
  const options = { id, version, reading, added, restore };
  const isKnown =
    known?.kind === 'urls' ? source.kind === 'urls' && `${source.urls}` === `${known.urls}` : source.kind === 'file';
  if (known && isKnown) return void (await openSource(shell, known, options));
  if (source.kind === 'sample') return void (await openSource(shell, { kind: 'sample', name: source.name }, options));
  if (source.kind === 'urls')
    return (await mayFollow(shell, source.urls))
      ? void (await openSource(shell, { ...source, tables }, options))
      : undefined;
  activate(shell, undefined);
  const { name } = source;
  const inFile = { ...options, restore: (tab: Tab) => restoreInFile(shell, link, name, tab) };
  shell.store.setState({ awaited: { name, choice: { tables }, options: inFile, isOfLink: true } });
}
