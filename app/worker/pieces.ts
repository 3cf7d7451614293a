import { type Data, DataType, type Field, Type } from 'apache-arrow';
import { meaningLabel } from '../../src/values/meaning/fields.ts';
import { INFINITE_DAYS, INFINITE_TICKS } from '../../src/values/temporal-text.ts';
import { loadVariantValues } from '../../src/variant/load-values.ts';
import { type Cell, PREVIEW_CHARS } from './cell.ts';

/** Consecutive rows of a column, small enough for the page to keep. */
export interface Piece {
  length: number;
  cost: number;
  content: Data | Cell[];
}

/** Making a thumbnail takes about as long as decoding this many bytes. */
const THUMBNAIL_COST = 128 << 10;
const THUMBNAILS_PER_PIECE = 8;

const BINARY_TYPES = new Set([Type.Binary, Type.FixedSizeBinary]);

function hasInfinity({ type, values }: Data): boolean {
  if (!DataType.isDate(type) && !DataType.isTimestamp(type)) return false;
  return [INFINITE_DAYS, -INFINITE_DAYS, INFINITE_TICKS, -INFINITE_TICKS].some((end) => values.includes(end));
}

function travelsWhole(field: Field, data: Data): boolean {
  const isFlat = data.children.length === 0 && !data.dictionary && !BINARY_TYPES.has(data.typeId);
  return isFlat && data.byteLength <= data.length * PREVIEW_CHARS && !meaningLabel(field) && !hasInfinity(data);
}

/** Passes small values on as they are, and cuts long text, binary and nested values to previews. */
export async function* piecesOf(field: Field, data: Data): AsyncGenerator<Piece> {
  if (travelsWhole(field, data)) {
    yield { length: data.length, cost: data.byteLength, content: data };
    return;
  }
  const [{ previewAt }] = await Promise.all([import('./rich-cells.ts'), loadVariantValues([field])]);
  const rowCost = data.byteLength / data.length;
  for (let row = 0; row < data.length; ) {
    const cells: (Cell | Promise<Cell>)[] = [];
    let thumbnails = 0;
    for (; row < data.length && thumbnails < THUMBNAILS_PER_PIECE; row++) {
      const { cell, pictures } = previewAt(field, data, row);
      thumbnails += pictures;
      cells.push(cell);
    }
    const cost = cells.length * rowCost + thumbnails * THUMBNAIL_COST;
    yield { length: cells.length, cost, content: await Promise.all(cells) };
  }
}
