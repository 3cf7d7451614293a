// What can be compared, and which two are chosen.

import { useMemo, useState } from 'react';
import type { Both } from '../../../src/compute/compare/types.ts';
import type { Tab } from '../../tab/tab.ts';
import { timeText } from '../../tab/version-text.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { nameOf, type SideChoice } from './sides.ts';

export interface Option extends SideChoice {
  readonly id: string;
  readonly label: string;
}

interface Choices {
  readonly options: readonly Option[];
  readonly chosen: Both<Option | undefined>;
  choose(ids: Both<string | undefined>): void;
}

const MAX_VERSIONS = 100;

/**
 * Until the user chooses, what was opened or written first is the old side. A table that is opened meanwhile becomes the
 * new side, against `start`.
 */
export function useChoices(tabs: readonly Tab[], start: Tab, prefersVersions: boolean): Choices {
  const { value: { versions } = {} } = useAnswer(
    (signal) => start.table.ask('source.versions', MAX_VERSIONS, { signal }),
    [start],
  );
  const options = useMemo(() => {
    const others = (versions ?? [])
      .filter(({ id }) => id !== start.version)
      .slice(-MAX_VERSIONS)
      .reverse();
    const labelOf = (tab: Tab, i: number): string =>
      tabs.some((other) => other !== tab && nameOf({ tab: other }) === nameOf({ tab }))
        ? `${nameOf({ tab })} (tab ${i + 1})`
        : nameOf({ tab });
    return [
      ...tabs.flatMap((tab, i): Option[] =>
        tab.source.kind === 'comparison' ? [] : [{ tab, id: tab.id, label: labelOf(tab, i) }],
      ),
      ...others.map(({ id: version, operation, time }): Option => {
        const label = [nameOf({ tab: start, version }), operation, timeText(time)].filter(Boolean).join(' · ');
        return { tab: start, version, id: `version ${version}`, label };
      }),
    ];
  }, [tabs, start, versions]);

  const [known, setKnown] = useState(tabs);
  const [ids, choose] = useState<Both<string | undefined>>();
  const fresh = tabs.find(({ id }) => !known.some((tab) => tab.id === id));
  if (fresh) {
    setKnown(tabs);
    choose([start.id, fresh.id]);
  }

  function likeliest(): Both<string | undefined> {
    const place = versions?.findIndex(({ id }) => id === start.version) ?? -1;
    const [earlier, later] = [place - 1, place + 1].map((at) => versions?.[at] && `version ${versions[at].id}`);
    const open = options.filter(({ version }) => version === undefined).map(({ id }) => id);
    const own = open.indexOf(start.id);
    const [before, after] = prefersVersions || open.length < 2 ? [earlier, later] : [open[own - 1], open[own + 1]];
    return before || !after ? [before, start.id] : [start.id, after];
  }
  const [before, after] = (ids ?? likeliest()).map((id) => options.find((option) => option.id === id));
  return { options, chosen: [before, after], choose };
}
