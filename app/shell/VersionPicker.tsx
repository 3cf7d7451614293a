import '../ui/menu.css';
import './versions.css';
import { Check, ChevronDown, History, Tag } from 'lucide-react';
import { type ReactElement, useCallback, useEffect, useState } from 'react';
import { Button, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import type { TableVersion, VersionPage } from '../../src/table/versions.ts';
import { quantityText } from '../../src/values/number-text.ts';
import { useTab } from '../tab/context.ts';
import { faceOf, findVersions, rowsText, timeText, titleOf } from '../tab/version-text.ts';
import { FindBox } from '../ui/FindBox.tsx';
import { type Answer, useAnswer } from '../ui/use-answer.ts';
import { openVersion } from './opening/reopen.ts';
import { useShell } from './shell.ts';

/** A longer history gets a field to find a version with. */
const MAX_UNSEARCHED = 12;
const MAX_LISTED = 100;
/** Each version may cost a long read, so the newest few are shown while the rest of the first page comes. */
const FIRST_FEW = 4;
/** How many more are asked for at a time. */
const PAGE = 30;

function VersionItem({ version }: { version: TableVersion }): ReactElement {
  const tab = useTab();
  const shell = useShell();
  const { id, time, operation, tags, isLatest } = version;
  return (
    <MenuItem
      id={id}
      className="menu-item version"
      textValue={String(id)}
      onAction={() => id !== tab.version && openVersion(shell, tab, id)}
    >
      <Check size={14} />
      <span className="version-line">
        <span className="version-title">
          <strong>{titleOf(id)}</strong> {isLatest && <span className="version-mark">latest</span>}{' '}
          {tags.map((tag) => (
            <span key={tag} className="version-mark">
              <Tag size={11} aria-label="Tag" /> {tag}
            </span>
          ))}
        </span>{' '}
        <span className="version-rows">{rowsText(version)}</span>
      </span>{' '}
      <span className="version-line">
        <span className="version-operation">{operation}</span> <time>{timeText(time)}</time>
      </span>
    </MenuItem>
  );
}

interface ListProps {
  readonly answer: Answer<VersionPage | undefined>;
  onMore(): void;
}

function VersionList({ answer: { latest, error, isPending }, onMore }: ListProps): ReactElement {
  const tab = useTab();
  const [query, setQuery] = useState('');
  const { versions, earlier = 0 } = latest.value ?? {};
  // A search goes back through the history by itself, and shows what it finds on the way.
  const isSearching = earlier > 0 && query.trim() !== '';
  const wantsMore = isSearching || (earlier > 0 && !error && (versions?.length ?? 0) < PAGE);
  useEffect(() => {
    if (wantsMore && !isPending) onMore();
  }, [wantsMore, isPending, onMore]);
  const found = findVersions(versions ?? [], query);
  const listed = found.filter(({ id }, i) => i < MAX_LISTED || id === tab.version);
  const unlisted = found.length - listed.length + earlier;
  return (
    <div className="versions">
      {versions && versions.length > MAX_UNSEARCHED && (
        <FindBox label="Find a version" value={query} onChange={setQuery} />
      )}
      <Menu
        className="menu"
        selectionMode="single"
        selectedKeys={[tab.version ?? 0]}
        renderEmptyState={() => (
          <p>{error ?? (versions && !isSearching ? 'No version matches.' : 'Reading the history…')}</p>
        )}
      >
        {listed.map((version) => (
          <VersionItem key={version.id} version={version} />
        ))}
      </Menu>
      {unlisted > 0 && (
        <p>
          {isSearching
            ? `Searching ${quantityText(earlier, 'earlier version')}…`
            : `${quantityText(unlisted, 'earlier version')} can be found by number, date or operation.`}
        </p>
      )}
    </div>
  );
}

/** A table's history, the newest first. */
export function VersionPicker(): ReactElement {
  const { table, version = 0 } = useTab();
  const { store } = useShell();
  const [isOpen, setOpen] = useState(false);
  // Each version costs a read, so the history waits until it is looked at.
  const [count, setCount] = useState(0);
  const onMore = useCallback(
    () => setCount((count) => (count === 0 ? FIRST_FEW : count < PAGE ? PAGE : count + PAGE)),
    [],
  );
  const history = useAnswer(
    async (signal) => (count > 0 ? table.ask('source.versions', count, { signal }) : undefined),
    [table, count],
  );
  const { value: latest = version } = useAnswer(
    (signal) => table.ask('source.latestVersion', undefined, { signal }),
    [table],
  );
  const isLatest = latest === version;
  const outOf = !isLatest && typeof latest === 'number' ? ` of ${latest}` : '';

  function compare(): void {
    setOpen(false);
    store.setState({ comparing: 'versions' });
  }
  function onOpenChange(isOpen: boolean): void {
    setOpen(isOpen);
    if (count === 0) onMore();
    if (isOpen && history.error) history.retry();
  }

  return (
    <MenuTrigger isOpen={isOpen} onOpenChange={onOpenChange}>
      <Button
        className={`button${isLatest ? '' : ' earlier-version'}`}
        aria-label={`${titleOf(version)}${outOf}${isLatest ? '' : ', not the latest'}`}
      >
        <History size={15} className="wide-only" />
        {faceOf(version)}
        {outOf}
        {!isLatest && <span className="wide-only">· not the latest</span>}
        <ChevronDown size={14} className="wide-only" />
      </Button>
      <Popover className="popover" placement="bottom end">
        <VersionList answer={history} onMore={onMore} />
        <button type="button" className="link-button compare-versions" onClick={compare}>
          Compare with another version…
        </button>
      </Popover>
    </MenuTrigger>
  );
}
