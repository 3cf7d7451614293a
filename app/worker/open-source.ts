import { openTable } from '../../src/dataset/open.ts';
import type { Table } from '../../src/table/table.ts';
import type { Opening, PageLink } from './protocol.ts';

export function openSource({ source, version, rowIndex }: Opening, page: PageLink): Promise<Table> {
  const { files } = source;
  const input = files.length === 1 && !files[0].name.includes('/') ? files[0] : files;
  return openTable(input, { version, rowIndex, markBadRows: true, onProgress: (at) => void page.onOpening(at) });
}
