import { ChevronDown, History } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { TableVersion } from '../../src/table/table.ts';
import { reportFailure } from '../jobs/jobs.ts';
import { countText, quantityText } from '../shell/count-text.ts';
import { openVersion } from './reopen.ts';
import type { OpenFile } from './store.ts';

function describe({ number, time, liveRows, deletedRows }: TableVersion): string {
  const date = new Date(time ?? Number.NaN);
  const when = Number.isNaN(date.getTime()) ? [] : [`${date.toISOString().slice(0, -5).replace('T', ' ')} UTC`];
  const rows = `${quantityText(liveRows, 'live row')}, ${countText(deletedRows)} deleted`;
  return [`Version ${number}`, ...when, rows].join(' · ');
}

/** The versions of a Lance dataset, the newest first. */
export function VersionPicker({ file }: { file: OpenFile }): ReactElement {
  const [versions, setVersions] = useState<readonly TableVersion[]>([]);
  useEffect(() => {
    file.connection.ask('source.versions', undefined).then(setVersions, reportFailure);
  }, [file]);
  return (
    <label className="button version-picker">
      <History size={15} />
      <span aria-hidden="true">
        v{file.version}
        {versions.length > 0 && file.version !== versions.at(-1)?.number && ` of ${versions.at(-1)?.number}`}
      </span>
      <ChevronDown size={14} />
      <select
        aria-label="Version"
        value={file.version}
        onChange={(event) => openVersion(file, Number(event.target.value))}
      >
        {versions.toReversed().map((version) => (
          <option key={version.number} value={version.number}>
            {describe(version)}
          </option>
        ))}
      </select>
    </label>
  );
}
