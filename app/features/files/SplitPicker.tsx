import { conditionsOf } from '../../../src/compute/language/conditions.ts';
import { bothFilters, filterPathText } from '../../../src/compute/language/value-filter.ts';
import './files.css';
import { type ReactNode, useMemo } from 'react';
import { wholeColumn } from '../../../src/table/path.ts';
import { useTab, useView } from '../../tab/context.ts';
import { splitPredicate, splitsOf } from './splits.ts';
import { useFolder } from './use-folder.ts';

/** Offers the splits of a folder that has some. A choice is a condition of the filter, so all else follows it. */
export function SplitPicker(): ReactNode {
  const tab = useTab();
  const facts = useFolder().value;
  const filter = useView((view) => view.filter);
  const splits = useMemo(() => {
    if (facts?.fileColumn === undefined || facts.log) return [];
    const names = facts.files.map(({ name }) => name);
    const subject = filterPathText(tab.fields, wholeColumn(facts.fileColumn));
    return splitsOf(names).map((split) => ({ ...split, predicate: splitPredicate(subject, split, names) }));
  }, [tab, facts]);
  const conditions = useMemo(() => conditionsOf(filter) ?? [], [filter]);
  if (splits.length === 0) return null;

  const current = splits.find(({ predicate }) => conditions.includes(predicate))?.predicate ?? '';
  function choose(predicate: string): void {
    const others = current ? conditions.filter((condition) => condition !== current).join(' and ') : filter;
    tab.view.setState({ filter: predicate ? bothFilters(others, predicate) : others });
  }
  return (
    <label className="split-picker">
      Split
      <select className="input" value={current} onChange={({ target }) => choose(target.value)}>
        <option value="">All splits</option>
        {splits.map(({ name, predicate }) => (
          <option key={name} value={predicate}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
