import { Data, type Struct, type Utf8 } from 'apache-arrow';
import { newBitmap } from '../../arrow/bitmap.ts';
import { DataError } from '../../errors.ts';
import { utf8 } from '../../io/utf8.ts';
import { Arena } from '../../kernels/block.ts';
import { loadTextWasm } from '../../kernels/text.ts';
import { bytesAt } from '../shape.ts';
import { JsonVariantBuilder } from './builder.ts';
import { placeFault } from './faults.ts';

const PLACEHOLDER = utf8('null');

function textAt(texts: Data<Utf8> | readonly (string | null)[], row: number): Uint8Array | undefined {
  if (!(texts instanceof Data)) return texts[row] === null ? undefined : utf8(texts[row]);
  return bytesAt(texts, row);
}

/**
 * Parses one JSON text for each row into an array of unshredded Variants; a null gives a missing row.
 * Numbers without an exponent keep every digit. Throws a DataError that names the first row that is not JSON.
 */
export async function variantsFromJson(texts: Data<Utf8> | readonly (string | null)[]): Promise<Data<Struct>> {
  const wasm = await loadTextWasm();
  return new Arena(wasm).use((arena) => {
    const builder = new JsonVariantBuilder(wasm, arena);
    const input = arena.block();
    const validity = newBitmap(texts.length);
    for (let row = 0; row < texts.length; row++) {
      const given = textAt(texts, row);
      if (given) validity[row >>> 3] |= 1 << (row & 7);
      const text = given ?? PLACEHOLDER;
      const fault = builder.add(input.load(text), text.length);
      if (!fault) continue;
      const { lineBreaks, clause } = placeFault(fault, text);
      throw new DataError(fault.code, `row ${row}${lineBreaks ? `, line ${lineBreaks + 1}` : ''}: ${clause}.`);
    }
    return builder.take(wasm, validity);
  });
}

/** One UTF-8 text as an array of one Variant. A DataError says where in the text a fault is. */
export async function parseJson(text: Uint8Array): Promise<Data<Struct>> {
  const wasm = await loadTextWasm();
  return new Arena(wasm).use((arena) => {
    const builder = new JsonVariantBuilder(wasm, arena);
    const fault = builder.add(arena.block().load(text), text.length);
    if (!fault) return builder.take(wasm);
    const { lineBreaks, clause } = placeFault(fault, text);
    throw new DataError(fault.code, `${clause}${lineBreaks ? ` of line ${lineBreaks + 1}` : ''}.`);
  });
}
