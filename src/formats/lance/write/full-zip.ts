import { PageLayoutMessage } from '../messages.ts';
import { encode } from '../protobuf.ts';
import { bytesIn, type Entries, highestLevel, layerKinds, listDepth, reachOf } from './entries.ts';
import type { EncodedPage } from './page.ts';
import type { LeafPlan } from './plan.ts';
import { type StoredValues, valueParts, valueSizes } from './values.ts';

const LENGTH_BYTES = 4;

const bitsFor = (level: number): number => 32 - Math.clz32(level);

export function fullZipPage(
  entries: Entries,
  values: StoredValues,
  leaf: LeafPlan,
  hasDefinitions: boolean,
): EncodedPage {
  const { rows, rep, def } = entries;
  const [depth, reach, slots] = [listDepth(leaf), reachOf(leaf), entries.values.length];
  const [repBits, defBits] = [bitsFor(depth), hasDefinitions ? bitsFor(highestLevel(leaf)) : 0];
  const controlBytes = Math.ceil((repBits + defBits) / 8);
  const isVariable = values.offsets !== undefined;
  const size = isVariable ? LENGTH_BYTES : valueSizes(values, 0, 1).reduce((sum, part) => sum + part);
  const out = new Uint8Array(def.length * controlBytes + slots * size + (isVariable ? values.bytes.length : 0));
  const rowStarts = new Uint32Array(rows + 1);
  let at = 0;
  const put = (value: number, bytes: number): void => {
    for (let byte = 0; byte < bytes; byte++) out[at++] = value >>> (8 * byte);
  };

  for (let entry = 0, slot = 0, row = 0; entry < def.length; entry++) {
    if (rep[entry] === depth) rowStarts[row++] = at;
    put((rep[entry] << defBits) | def[entry], controlBytes);
    if (def[entry] > reach) continue;
    const parts = valueParts(values, slot, ++slot);
    // A null keeps its bytes only where all values are equally wide.
    if (isVariable && def[entry] > 0) continue;
    if (isVariable) put(parts[0].length, LENGTH_BYTES);
    for (const part of parts) {
      out.set(part, at);
      at += part.length;
    }
  }
  rowStarts[rows] = at;

  const framing = isVariable ? { bitsPerLength: 8 * size } : { bitsPerValue: 8 * size };
  const layers = layerKinds(leaf, hasDefinitions);
  const fullZip = {
    repBits,
    defBits,
    ...framing,
    items: def.length,
    visibleItems: slots,
    values: values.encoding,
    layers,
  };
  const index = isVariable || depth > 0 ? [bytesIn(rowStarts)] : [];
  return { rows, layout: encode(PageLayoutMessage, { fullZip }), buffers: [out.subarray(0, at), ...index] };
}
