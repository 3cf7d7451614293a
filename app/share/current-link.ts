import type { OpenFile } from '../file/store.ts';
import { type Link, linkText } from './link.ts';
import { savedView } from './saved-view.ts';

/** The link to what is on screen. `file` is the open one. */
export function currentLink(file: OpenFile, fingerprint: string): Link {
  const { source, name, version } = file;
  return {
    source: source.kind === 'files' ? { kind: 'file', name } : source,
    version,
    view: savedView(file),
    fingerprint,
  };
}

/** All of a link is in the fragment, which a browser sends to no server. */
export const addressOf = (link: Link): string => `${location.origin}${location.pathname}#${linkText(link)}`;
