import { DataError } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';
import { Arena } from '../kernels/block.ts';
import type { Table, TableOptions } from '../table/table.ts';
import { loadJsonWasm } from '../variant/json/kernels.ts';
import { type Form, formOf, PROBE_BYTES } from './form.ts';
import { newIndex, type RowIndex } from './row-index.ts';
import { isGzip, isJson, SIGNATURE_BYTES } from './signature.ts';
import { openText } from './splitter.ts';
import { JsonTable } from './table.ts';
import type { Pass } from './text.ts';

const NOT_JSON = 'this is a gzip archive of something other than JSON. Unpack it, and open the file inside.';

async function probeForm(pass: Pass, isCompressed: boolean): Promise<Form> {
  const text = openText(pass, isCompressed, { offset: 0 });
  const decoder = new TextDecoder();
  const signature: number[] = [];
  let head = '';
  // Looking again only when the text has doubled keeps a run of tiny gzip members from taking quadratic time.
  for (let size = 0, lookAt = SIGNATURE_BYTES; ; ) {
    const length = await text.next();
    const piece = pass.wasm.bytes.subarray(text.address, text.address + length);
    signature.push(...piece.subarray(0, SIGNATURE_BYTES - signature.length));
    head += decoder.decode(piece, { stream: true });
    size += length;
    const isAll = length === 0 || size >= PROBE_BYTES;
    if (size < lookAt && !isAll) continue;
    lookAt = 2 * size;
    if (size > 0 && !isJson(String.fromCharCode(...signature))) throw new DataError('not-recognized', NOT_JSON);
    const form = formOf(head, isAll);
    if (form) return form;
  }
}

async function startIndex(pass: Pass): Promise<RowIndex> {
  const { reader, arena, signal } = pass;
  try {
    const isCompressed = isGzip(String.fromCharCode(...(await reader.read(0, Math.min(2, reader.size), signal))));
    return newIndex(await probeForm(pass, isCompressed), isCompressed);
  } finally {
    arena.release();
  }
}

/** Opens JSON Lines, a JSON array or JSON documents, gzipped or not. Only the first rows are counted. */
export async function openJsonLines(reader: SourceReader, options: TableOptions): Promise<Table> {
  const { signal, markBadRows = false } = options;
  const wasm = await loadJsonWasm();
  const saved = options.rowIndex as RowIndex | undefined;
  const index = saved
    ? { ...saved, checkpoints: [...saved.checkpoints] }
    : await startIndex({ reader, wasm, arena: new Arena(wasm), signal });
  const table = new JsonTable(reader, wasm, index, markBadRows);
  await table.count({ signal }, 1);
  return table;
}
