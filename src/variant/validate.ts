import { corrupt } from '../errors.ts';
import { compareBytes } from '../io/compare-bytes.ts';
import { isUtf8 } from '../values/bytes-text.ts';
import { codeAt, contentAt, endOf, itemAt, keyIdAt, lengthAt } from './cursor.ts';
import { metadataFault, REPEATED_KEY, valueFault } from './faults.ts';
import { areAscending, Keys, SORTED_FLAG } from './keys.ts';
import { Code } from './types.ts';
import type { Variant } from './variant.ts';

export interface ValidateOptions {
  /** Also refuses keys that are out of order, which the format forbids and DuckDB writes. */
  readonly checkOrder?: boolean;
}

function checkText(bytes: Uint8Array, subject: string): void {
  if (!isUtf8(bytes)) throw corrupt(`a Variant ${subject} is not UTF-8`);
}

/** The keys of a Variant whose every offset and length has been checked. Throws a DataError otherwise. */
export function soundKeys({ metadata, value }: Variant): Keys {
  const keys = new Keys();
  keys.pointAt(metadata);
  if (!keys.areSound()) throw corrupt(metadataFault(metadata));
  const fault = valueFault(value, 0, value.length, keys);
  if (fault) throw corrupt(fault);
  return keys;
}

/** Checks all of a Variant, and throws a DataError that names the first fault. */
export function validateVariant(variant: Variant, { checkOrder = false }: ValidateOptions = {}): void {
  const { metadata, value } = variant;
  const keys = soundKeys(variant);
  const names = keys.all();
  for (const name of names) checkText(name, 'key');
  if (checkOrder && metadata[0] & SORTED_FLAG && !areAscending(names))
    throw corrupt("a Variant's metadata says that its keys are sorted, and they are not");

  function visit(at: number): void {
    const code = codeAt(value, at);
    if (code === Code.string) checkText(value.subarray(contentAt(value, at), endOf(value, at, value.length)), 'string');
    if (code < Code.object) return;
    const length = lengthAt(value, at);
    if (code === Code.object) {
      const own = Array.from({ length }, (_, index) => names[keyIdAt(value, at, index)]);
      if (!areAscending(own.toSorted(compareBytes))) throw corrupt(REPEATED_KEY);
      if (checkOrder && !areAscending(own)) throw corrupt("a Variant object's keys are out of order");
    }
    for (let index = 0; index < length; index++) visit(itemAt(value, at, index));
  }
  visit(0);
}
