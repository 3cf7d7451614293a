import { openTable } from '../../src/dataset/open.ts';
import type { Table } from '../../src/table/table.ts';
import { fetchMeter } from './fetch-meter.ts';
import type { Opening, PageLink } from './protocol.ts';

export function openSource({ input, version, rowIndex }: Opening, page: PageLink): Promise<Table> {
  const isLoneFile = !('remote' in input) && input.length === 1 && !input[0].name.includes('/');
  return openTable(isLoneFile ? input[0] : input, {
    version,
    rowIndex,
    markBadRows: true,
    allowBadFiles: true,
    fileColumn: true,
    onProgress: (progress) => void page.onOpening(progress),
    onFetch: fetchMeter((bytes) => void page.onFetch(bytes)),
  });
}
