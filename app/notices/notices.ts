// Messages that stay under the top bar until they are dismissed or another file is opened.

import { create } from 'zustand';

export interface Notice {
  readonly tone: 'error' | 'warning' | 'info';
  /** Names within backticks are set as code. */
  readonly message: string;
  readonly action?: { readonly label: string; run(): void };
}

/** The oldest make room, so that the grid always has some. */
const MOST_NOTICES = 3;

export const useNotices = create<{ readonly notices: readonly Notice[] }>(() => ({ notices: [] }));

const without = (message: string): Notice[] => useNotices.getState().notices.filter((old) => old.message !== message);

export function showNotice(notice: Notice): void {
  useNotices.setState({ notices: [...without(notice.message), notice].slice(-MOST_NOTICES) });
}

export function dismissNotice({ message }: Notice): void {
  useNotices.setState({ notices: without(message) });
}

export function clearNotices(): void {
  useNotices.setState({ notices: [] });
}
