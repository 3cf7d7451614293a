import '../shell/menu.css';
import './versions.css';
import { Check, ChevronDown, History } from 'lucide-react';
import { type ReactElement, useCallback, useState } from 'react';
import { Button, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import type { TableVersion } from '../../src/table/table.ts';
import { useAnswer } from '../layout/use-answer.ts';
import { countText, quantityText } from '../shell/count-text.ts';
import { openVersion } from './reopen.ts';
import { isRemote } from './source.ts';
import type { OpenFile } from './store.ts';

function timeText(time: number | undefined): string {
  const date = new Date(time ?? Number.NaN);
  return Number.isNaN(date.getTime()) ? '' : `${date.toISOString().slice(0, -5).replace('T', ' ')} UTC`;
}

function VersionItem({ file, version }: { file: OpenFile; version: TableVersion }): ReactElement {
  const { number, time, liveRows, deletedRows } = version;
  return (
    <MenuItem
      id={number}
      className="menu-item version"
      textValue={String(number)}
      onAction={() => number !== file.version && openVersion(file, number)}
    >
      <Check size={14} />
      <strong>Version {number}</strong> <time>{timeText(time)}</time>{' '}
      <span>
        {quantityText(liveRows, 'live row')}, {countText(deletedRows)} deleted
      </span>
    </MenuItem>
  );
}

/** The versions of a Lance dataset, the newest first. */
export function VersionPicker({ file }: { file: OpenFile }): ReactElement {
  // Each version costs a request, so a remote history waits until it is looked at.
  const [wasOpened, setWasOpened] = useState(false);
  const isWanted = wasOpened || !isRemote(file.source);
  const load = useCallback(
    async (signal: AbortSignal) => (isWanted ? file.connection.ask('source.versions', undefined, { signal }) : []),
    [file, isWanted],
  );
  const { value: versions = [], error, retry } = useAnswer(load);
  const latest = versions.at(-1)?.number ?? file.version;
  const face = `${file.version}${latest === file.version ? '' : ` of ${latest}`}`;

  function onOpenChange(isOpen: boolean): void {
    setWasOpened(true);
    if (isOpen && error) retry();
  }

  return (
    <MenuTrigger onOpenChange={onOpenChange}>
      <Button className="button" aria-label={`Version ${face}`}>
        <History size={15} className="wide-only" />v{face}
        <ChevronDown size={14} className="wide-only" />
      </Button>
      <Popover className="popover" placement="bottom end">
        <Menu
          className="menu versions"
          selectionMode="single"
          selectedKeys={[file.version ?? 0]}
          renderEmptyState={() => <p>{error ?? 'Reading the history…'}</p>}
        >
          {versions.toReversed().map((version) => (
            <VersionItem key={version.number} file={file} version={version} />
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
