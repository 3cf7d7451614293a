import { Data, DataType } from 'apache-arrow';
import { valuesType } from '../../paths/field.ts';
import { characterStart, decodeText, hexText } from '../../values/bytes-text.ts';
import { plainText } from '../../values/json.ts';
import { valueAt } from '../../values/read.ts';
import type { Leaf } from '../schema/nodes.ts';
import { decodeScalar } from '../zones/scalars.ts';

const SHOWN_BYTES = 256;

/** A minimum or maximum as the file has it, whether or not a filter would trust it. */
export function boundText(leaf: Leaf, stored: Uint8Array | undefined): string | undefined {
  if (!stored) return undefined;
  const type = valuesType(leaf.field);
  const scalar = decodeScalar(leaf, stored);
  if (DataType.isBool(type) && scalar !== undefined) return String(Boolean(scalar));
  if (typeof scalar === 'bigint' || typeof scalar === 'number') {
    // A decimal is the widest, at 32 bytes. A narrower type reads the first few.
    const bytes = new Uint8Array(32);
    if (typeof scalar === 'number') bytes.set(stored);
    else for (let i = 0; i < bytes.length; i++) bytes[i] = Number((scalar >> BigInt(8 * i)) & 0xffn);
    return plainText(valueAt(leaf.field, new Data(type, 0, 1, 0, [undefined, new type.ArrayType(bytes.buffer)]), 0));
  }
  const shown = stored.subarray(0, characterStart(stored, SHOWN_BYTES));
  const more = shown.length < stored.length ? '…' : '';
  return DataType.isUtf8(type) ? `"${decodeText(shown)}${more}"` : `0x${hexText(shown)}${more}`;
}
