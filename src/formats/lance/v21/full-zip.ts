// A full-zip page keeps each value together with its levels, so a row is one range of bytes.

import { entryType } from '../../../arrow/fields.ts';
import { corrupt } from '../../../errors.ts';
import { type Range, totalLength } from '../../../io/ranges.ts';
import { check } from '../../../kernels/status.ts';
import { checkSize, MAX_PAGE_BYTES } from '../../../limits.ts';
import { slotBytes } from '../arrays.ts';
import { lengthOf, readBuffer, uintAt } from '../bytes.ts';
import { type Context, type Page, rowsWithin } from '../column.ts';
import { asColumnType } from '../decode/dictionary.ts';
import { decodeEach, framed } from '../decode/each.ts';
import { expansionOf } from '../decode/encoding.ts';
import { toArrow } from '../decode/values.ts';
import { Workspace } from '../decode/workspace.ts';
import type { StoredPage } from '../file.ts';
import { assemble, countSlots, disagreement, type Levels } from './assemble.ts';
import type { Layer } from './layers.ts';
import type { FullZip } from './layout.ts';

export function openFullZip(
  { wasm, reader, signal }: Context,
  { rows, buffers }: StoredPage,
  layout: FullZip,
  layers: readonly Layer[],
): Page {
  const { type } = layers[0];
  const numRows = lengthOf(rows);
  const expansion = expansionOf(layout.values);

  /** The bytes of the first `count` wanted rows. */
  async function locate(wanted: Range, maxBytes: number): Promise<Range & { count: number }> {
    if (layout.lengthSize === 0 && layout.repBits === 0) {
      const stride = controlSize(layout) + layout.size;
      return { start: wanted.start * stride, end: wanted.end * stride, count: lengthOf(wanted) };
    }
    // The index has the position of each row and of the end, in as few bytes as the page needs.
    const size = totalLength(buffers.slice(1, 2)) / (numRows + 1);
    if (![1, 2, 4, 8].includes(size)) throw corrupt("the index does not match the page's rows");
    const index = await readBuffer(reader, signal, buffers[1], {
      start: wanted.start * size,
      end: (wanted.end + 1) * size,
    });
    const start = uintAt(index, 0, size);
    const count = rowsWithin(lengthOf(wanted), maxBytes / expansion, (row) => uintAt(index, row * size, size) - start);
    return { start, end: uintAt(index, count * size, size), count };
  }

  return {
    rowBytes: Math.max(totalLength(buffers) * expansion, layout.entries * slotBytes(type)) / numRows,
    async read(wanted, maxBytes) {
      const place = await locate(wanted, maxBytes);
      const bytes = await readBuffer(reader, signal, buffers[0], place);
      return new Workspace(wasm).use((space) => {
        const { levels, address, offsets } = unzip(space, layout, layers[0].reach, bytes, place.count);
        const slots = countSlots(space, layers, levels);
        checkSize('the decoded data', slots * slotBytes(type), MAX_PAGE_BYTES);
        const values = decodeEach(space, layout.values, framed(layout, address, offsets), slots);
        return assemble(space, layers, levels, place.count, (count, validity) => {
          if (count !== slots) throw disagreement();
          return asColumnType(type, toArrow(space, entryType(type), values, 0, count, validity));
        });
      });
    },
  };
}

const controlSize = ({ repBits, defBits }: FullZip): number => Math.ceil((repBits + defBits) / 8);

function unzip(
  space: Workspace,
  layout: FullZip,
  reach: number,
  bytes: Uint8Array,
  rows: number,
): { levels: Levels; address: number; offsets: number } {
  const { repBits, defBits, size, lengthSize } = layout;
  const source = space.load(bytes).address;
  if (controlSize(layout) + lengthSize === 0) return { levels: { count: rows }, address: source, offsets: 0 };
  const capacity = repBits > 0 ? Math.min(bytes.length, layout.entries) : rows;
  const [rep, def] = [space.reserve(2 * capacity), space.reserve(2 * capacity)];
  const [offsets, address] = [space.reserve(4 * (capacity + 1)), space.reserve(bytes.length)];
  const { kernels } = space.wasm;
  const status = kernels.unzip(
    source,
    bytes.length,
    repBits,
    defBits,
    reach,
    size,
    lengthSize,
    capacity,
    rep,
    def,
    offsets,
    address,
  );
  return { levels: { rep, def, count: check(status, 'the full-zip data') }, address, offsets };
}
