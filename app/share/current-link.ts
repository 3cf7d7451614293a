import type { OpenFile } from '../file/store.ts';
import { type Link, linkText } from './link.ts';
import { savedView } from './saved-view.ts';

function sourceOf({ source, name }: OpenFile): Link['source'] {
  if (source.kind === 'urls') return { kind: 'urls', urls: source.urls };
  return { kind: source.kind === 'sample' ? 'sample' : 'file', name };
}

/** The link to what is on screen. `file` is the open one. */
export function currentLink(file: OpenFile, fingerprint: string): Link {
  return { source: sourceOf(file), version: file.version, view: savedView(file), fingerprint };
}

/** All of a link is in the fragment, which a browser sends to no server. */
export const addressOf = (link: Link): string => `${location.origin}${location.pathname}#${linkText(link)}`;
