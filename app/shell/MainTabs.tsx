import './main-tabs.css';
import { Activity, type KeyboardEvent, type ReactElement, type ReactNode, useState } from 'react';
import { type MainTab, showTab, usePanels } from './panels.ts';

const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

const tabId = (tab: MainTab): string => `tab-${tab}`;

/** Arrows move among the tabs and Enter shows one, since the grid takes the keyboard when it appears. */
export function MainTabs({ tabs }: { tabs: readonly MainTab[] }): ReactElement {
  const current = usePanels((panels) => panels.tab);
  function step({ key }: KeyboardEvent, from: number): void {
    if (key in KEY_STEPS)
      document.getElementById(tabId(tabs[(from + KEY_STEPS[key] + tabs.length) % tabs.length]))?.focus();
  }
  return (
    <div className="tabs" role="tablist" aria-label="View">
      {tabs.map((tab, index) => (
        <button
          key={tab}
          id={tabId(tab)}
          type="button"
          role="tab"
          className="tab"
          aria-selected={tab === current}
          tabIndex={tab === current ? 0 : -1}
          onClick={() => showTab(tab)}
          onKeyDown={(event) => step(event, index)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}

/** Drawn from when its tab is first shown. While another is, it keeps its state and does no work. */
export function MainPanel({ tab, children }: { tab: MainTab; children: ReactNode }): ReactNode {
  const isShown = usePanels((panels) => panels.tab === tab);
  const [wasShown, setWasShown] = useState(isShown);
  if (isShown && !wasShown) setWasShown(true);
  return (
    wasShown && (
      <Activity mode={isShown ? 'visible' : 'hidden'}>
        <div className="main-panel" role="tabpanel" aria-labelledby={tabId(tab)}>
          {children}
        </div>
      </Activity>
    )
  );
}
