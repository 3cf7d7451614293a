// Keeps the address bar a link to the view. Another file, version, filter or sort is a step that Back undoes.

import { closeFile, openSource } from '../file/open.ts';
import type { Source } from '../file/source.ts';
import { type OpenFile, setFileError, useFile } from '../file/store.ts';
import { rowsDrawn } from '../grid/rows-drawn.ts';
import { useView } from '../view/store.ts';
import { addressOf, currentLink } from './current-link.ts';
import { fingerprintOf } from './fingerprint.ts';
import { applyView, followLink, mayFollow } from './follow.ts';
import { type Link, LinkError, parseLink } from './link.ts';
import { urlsIn } from './url-parameter.ts';

/** Safari allows 100 changes of address in 30 seconds. */
const SETTLE_MILLIS = 400;
const MOST_REMEMBERED = 20;

/** The sources of this visit by fingerprint, so that Back need not ask for a file, or for a choice of table. */
const remembered = new Map<string, Source>();
let shown: { readonly file: OpenFile; readonly fingerprint: string } | undefined;
/** The step that the address stands for. While an address is being followed, whatever it leads to is that step. */
let step: string | 'following' | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
/** A new query is recorded at once, whatever changes follow it, so that two quick ones stay two steps. */
let isStepDue = false;

const stepOf = ({ source, version, fingerprint, view }: Link): string =>
  JSON.stringify([source, version, fingerprint, view.filter, view.search, view.sort]);

function record(): void {
  clearTimeout(timer);
  isStepDue = false;
  const { file, opening } = useFile.getState();
  if (!shown || shown.file !== file || opening) return;
  const link = currentLink(shown.file, shown.fingerprint);
  const isSameStep = step === 'following' || step === stepOf(link);
  step = stepOf(link);
  history[isSameStep ? 'replaceState' : 'pushState'](null, '', addressOf(link));
}

async function track(file: OpenFile): Promise<void> {
  await rowsDrawn();
  // A file that cannot be read says so in the grid, and gets no link.
  const fingerprint = await fingerprintOf(file).catch(() => undefined);
  if (!fingerprint || useFile.getState().file !== file) return;
  shown = { file, fingerprint };
  remembered.delete(fingerprint);
  remembered.set(fingerprint, file.source);
  if (remembered.size > MOST_REMEMBERED) remembered.delete([...remembered.keys()][0]);
  record();
}

function isOpen({ source, fingerprint }: Link): boolean {
  if (!shown || shown.file !== useFile.getState().file || shown.fingerprint !== fingerprint) return false;
  return JSON.stringify(currentLink(shown.file, fingerprint).source) === JSON.stringify(source);
}

async function followAddress(): Promise<void> {
  clearTimeout(timer);
  const urls = urlsIn(location.search);
  step = location.hash || urls.length > 0 ? 'following' : undefined;
  if (!step) return closeFile();
  if (!location.hash) return (await mayFollow(urls)) ? openSource({ kind: 'urls', urls }) : undefined;
  try {
    const link = parseLink(location.hash.slice(1));
    if (shown && isOpen(link)) applyView(link, shown.file);
    else await followLink(link, remembered.get(link.fingerprint));
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    setFileError(error.message);
  }
}

/** Shows what the page's address stands for, and from then on keeps the two in step. */
export function startHistory(): void {
  addEventListener('popstate', followAddress);
  useFile.subscribe(({ file }, before) => {
    if (file !== before.file) shown = undefined;
    if (file && file !== before.file) void track(file);
  });
  useView.subscribe((now, before) => {
    clearTimeout(timer);
    isStepDue ||= now.filter !== before.filter || now.search !== before.search || now.sort !== before.sort;
    timer = setTimeout(record, isStepDue ? 0 : SETTLE_MILLIS);
  });
  const { file } = useFile.getState();
  if (file) void track(file);
  else if (location.hash || location.search) void followAddress();
}
