import { type Data, type Field, Type } from 'apache-arrow';
import { sizeText } from '../../src/values/bytes-text.ts';
import { type Image, imageIn } from '../../src/values/image.ts';
import { valueAt } from '../../src/values/read.ts';
import { loadVariantValues } from '../../src/values/variants.ts';
import { type Cell, cellOf, failedCell, PREVIEW_CHARS } from '../cells/cell.ts';
import { thumbnailOf } from './thumbnail.ts';

/** Consecutive rows of a column, small enough for the page to keep. */
export interface Piece {
  length: number;
  cost: number;
  content: Data | Cell[];
}

/** Making a thumbnail takes about as long as decoding this many bytes. */
const THUMBNAIL_COST = 128 << 10;
const THUMBNAILS_PER_PIECE = 8;

const BINARY_TYPES = new Set([Type.Binary, Type.LargeBinary, Type.FixedSizeBinary]);

function travelsWhole(data: Data): boolean {
  const isFlat = data.children.length === 0 && !data.dictionary && !BINARY_TYPES.has(data.typeId);
  return isFlat && data.byteLength <= data.length * PREVIEW_CHARS;
}

/** Beside a picture, its format says more than its first bytes do. */
async function withThumbnail(cell: Cell, { bytes, mime }: Image): Promise<Cell> {
  const thumbnail = await thumbnailOf(bytes, mime);
  if (!thumbnail || cell.kind !== 'bytes') return { ...cell, thumbnail };
  return { kind: 'bytes', text: `${mime.replace('image/', '').toUpperCase()} · ${sizeText(bytes.length)}`, thumbnail };
}

/** Only a picture has to be waited for. */
function previewAt(field: Field, data: Data, row: number): Cell | Promise<Cell> {
  try {
    const value = valueAt(field, data, row);
    const cell = cellOf(value);
    const image = imageIn(value);
    return image ? withThumbnail(cell, image) : cell;
  } catch (error) {
    return failedCell(error);
  }
}

/** Passes small values on as they are, and cuts long text, binary and nested values to previews. */
export async function* piecesOf(field: Field, data: Data): AsyncGenerator<Piece> {
  if (travelsWhole(data)) {
    yield { length: data.length, cost: data.byteLength, content: data };
    return;
  }
  await loadVariantValues([field]);
  const rowCost = data.byteLength / data.length;
  for (let row = 0; row < data.length; ) {
    const cells: (Cell | Promise<Cell>)[] = [];
    let images = 0;
    for (; row < data.length && images < THUMBNAILS_PER_PIECE; row++) {
      const cell = previewAt(field, data, row);
      if (cell instanceof Promise) images++;
      cells.push(cell);
    }
    const cost = cells.length * rowCost + images * THUMBNAIL_COST;
    yield { length: cells.length, cost, content: await Promise.all(cells) };
  }
}
