import './files.css';
import { ArrowDown, ArrowUp, ListFilter, TriangleAlert } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { FolderFacts } from '../../src/table/files.ts';
import { sizeText } from '../../src/values/bytes-text.ts';
import { useExtent } from '../file/extent.ts';
import type { OpenFile } from '../file/store.ts';
import { Awaited } from '../layout/Awaited.tsx';
import { FindBox } from '../layout/FindBox.tsx';
import { LINE_HEIGHT, useLinesInSight } from '../layout/use-lines-in-sight.ts';
import { CodeText } from '../notices/CodeText.tsx';
import { countText, quantityText } from '../shell/count-text.ts';
import { Lazily } from '../shell/Lazily.tsx';
import { lazyPart } from '../shell/lazy-part.ts';
import { filterByFile } from './file-filter.ts';
import { arrange, type FileLine, linesOf, type Order, summaryOf } from './listing.ts';
import { useFolder } from './use-folder.ts';

const Dialog = lazyPart(() => import('../notices/Dialog.tsx'), 'Dialog');

/** More than a line has room for. */
const PREVIEW_CHARACTERS = 300;
const HEADINGS = { name: 'File', rows: 'Rows', bytes: 'Size', writer: 'Writer', notes: 'Schema differences and notes' };

function Heading({
  by,
  order,
  onOrder,
}: {
  by: Order['by'];
  order?: Order;
  onOrder(order?: Order): void;
}): ReactElement {
  const own = order?.by === by ? order : undefined;
  const Arrow = own?.isDescending ? ArrowDown : ArrowUp;
  return (
    <th className={by} aria-sort={own && (own.isDescending ? 'descending' : 'ascending')}>
      <button type="button" onClick={() => onOrder(own?.isDescending ? undefined : { by, isDescending: !!own })}>
        {HEADINGS[by]} {own && <Arrow size={13} />}
      </button>
    </th>
  );
}

interface RowProps {
  /** Its name is left off the paths. */
  folder: string;
  line: FileLine;
  index: number;
  onFilter(): void;
  onRead(line: FileLine): void;
}

function FileRow({ folder, line, index, onFilter, onRead }: RowProps): ReactElement {
  const { name, rows, bytes, writer, notes, isFaulty } = line;
  const path = (
    <span className="file-path">
      <bdi>{name.startsWith(`${folder}/`) ? name.slice(folder.length + 1) : name}</bdi>
    </span>
  );
  return (
    <tr aria-rowindex={index + 2} className={isFaulty ? 'faulty' : undefined} style={{ top: index * LINE_HEIGHT }}>
      <td className="name" title={name}>
        {rows ? (
          <button type="button" aria-label={`Filter by ${name}`} onClick={onFilter}>
            {path} <ListFilter size={14} />
          </button>
        ) : (
          path
        )}
      </td>
      <td className="rows">{rows === undefined ? 'left out' : countText(rows)}</td>
      <td className="bytes" title={bytes === undefined ? undefined : quantityText(bytes, 'byte')}>
        {bytes !== undefined && sizeText(bytes)}
      </td>
      <td className="writer" title={writer}>
        <span>{writer}</span>
      </td>
      <td className="notes">
        {notes && (
          <button type="button" title="Show in full" onClick={() => onRead(line)}>
            {isFaulty && <TriangleAlert size={14} />}
            <span>
              <CodeText text={notes.slice(0, PREVIEW_CHARACTERS)} />
            </span>
          </button>
        )}
      </td>
    </tr>
  );
}

function FilesTable({ file, facts }: { file: OpenFile; facts: FolderFacts }): ReactElement {
  const isCounted = useExtent((extent) => extent.isCounted);
  const [query, setQuery] = useState('');
  const [order, setOrder] = useState<Order>();
  const [read, setRead] = useState<FileLine>();
  const all = useMemo(() => linesOf(facts), [facts]);
  const lines = useMemo(() => arrange(all, query, order), [all, query, order]);
  const { indexes, onScroll } = useLinesInSight(lines.length, Math.max(screen.height, innerHeight));
  return (
    <>
      <div className="files-bar">
        <p>
          {summaryOf(facts)}
          {!isCounted && ' · more are listed once the rows are counted'}
        </p>
        <FindBox label="Find a file" value={query} onChange={setQuery} />
      </div>
      <div className="files-scroller" onScroll={onScroll}>
        <table
          className={lines.some(({ notes }) => notes) ? undefined : 'without-notes'}
          aria-label="Files"
          aria-rowcount={lines.length + 1}
        >
          <thead>
            <tr aria-rowindex={1}>
              {(Object.keys(HEADINGS) as Order['by'][]).map((by) => (
                <Heading key={by} by={by} order={order} onOrder={setOrder} />
              ))}
            </tr>
          </thead>
          <tbody style={{ height: lines.length * LINE_HEIGHT }}>
            {indexes.map((index) => (
              <FileRow
                key={lines[index].id}
                folder={file.name}
                onFilter={() => filterByFile(file, facts, lines[index].name)}
                line={lines[index]}
                index={index}
                onRead={setRead}
              />
            ))}
          </tbody>
        </table>
        {lines.length === 0 && <p>No file has “{query}” in its name, writer or notes.</p>}
      </div>
      <Lazily>
        {read && (
          <Dialog title={read.name} onClose={() => setRead(undefined)}>
            <p className="file-notes">
              <CodeText text={read.notes} />
            </p>
          </Dialog>
        )}
      </Lazily>
    </>
  );
}

/** Each file of a folder, those that are left out too. */
export function FilesTab({ file }: { file: OpenFile }): ReactElement {
  const answer = useFolder(file);
  return answer.value ? (
    <FilesTable file={file} facts={answer.value} />
  ) : (
    <Awaited answer={answer} work="Listing the files" />
  );
}
