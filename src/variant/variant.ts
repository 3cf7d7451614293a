import { corrupt, DataError } from '../errors.ts';
import { utf8 } from '../io/utf8.ts';
import { decodeText, uuidText } from '../values/bytes-text.ts';
import { codeAt, contentAt, endOf, itemAt, keyIdAt, lengthAt } from './cursor.ts';
import { MISSING_KEY, metadataFault, nodeFault } from './faults.ts';
import { fieldAt, Keys } from './keys.ts';
import { bigintAt, numberAt, scaleAt } from './scalars.ts';
import { Code, isDecimalCode, PAYLOAD_BYTES, TYPE_NAMES, type VariantType } from './types.ts';

/** `unscaled` × 10^-`scale`. */
export interface DecimalValue {
  readonly unscaled: bigint;
  readonly scale: number;
}

/** A date is its days since 1970, a time or timestamp its ticks, and a UUID its text. 64-bit integers are bigints. */
export type Scalar = null | boolean | number | bigint | string | Uint8Array | DecimalValue;

/** Keys of objects and indexes of arrays, from the outside in. */
export type VariantPath = readonly (string | number)[];

/** One value, over its bytes. Only what is looked at is checked and decoded; a fault there throws a DataError. */
export class Variant {
  readonly metadata: Uint8Array;
  readonly value: Uint8Array;
  readonly #keys = new Keys();

  constructor(metadata: Uint8Array, value: Uint8Array) {
    const fault = this.#keys.pointAt(metadata) ? nodeFault(value, 0, value.length) : metadataFault(metadata);
    if (fault) throw corrupt(fault);
    this.metadata = metadata;
    this.value = value.subarray(0, endOf(value, 0, value.length));
  }

  get type(): VariantType {
    return TYPE_NAMES[codeAt(this.value, 0)];
  }

  /** How many fields or items it has; 0 for a primitive. */
  get length(): number {
    return codeAt(this.value, 0) >= Code.object ? lengthAt(this.value, 0) : 0;
  }

  /** An object's keys, as they are stored. */
  keys(): string[] {
    return Array.from({ length: this.type === 'object' ? this.length : 0 }, (_, index) => {
      const id = keyIdAt(this.value, 0, index);
      if (!this.#keys.has(id)) throw corrupt(MISSING_KEY);
      return this.#keys.text(id);
    });
  }

  /** An array's items, or an object's values in the order of `keys`. */
  values(): Variant[] {
    return Array.from({ length: this.length }, (_, index) => this.#at(itemAt(this.value, 0, index)));
  }

  /** The value at a path, or undefined if there is none. */
  get(...path: VariantPath): Variant | undefined {
    return path.length === 0 ? this : this.#child(path[0])?.get(...path.slice(1));
  }

  /** A primitive's exact value. */
  scalar(): Scalar {
    const { value } = this;
    const code = codeAt(value, 0);
    if (code >= Code.object) throw new DataError('query', `an ${this.type} is not a primitive.`);
    if (code <= Code.false) return code === Code.null ? null : code === Code.true;
    if (code === Code.string) return decodeText(value.subarray(contentAt(value, 0)));
    if (code === Code.binary) return value.subarray(contentAt(value, 0));
    if (code === Code.uuid) return uuidText(value.subarray(1));
    if (isDecimalCode(code)) return { unscaled: bigintAt(value, 0), scale: scaleAt(value, 0) };
    return PAYLOAD_BYTES[code] === 8 && code !== Code.double ? bigintAt(value, 0) : numberAt(value, 0);
  }

  #child(step: string | number): Variant | undefined {
    if (typeof step === 'number') {
      const isItem = this.type === 'array' && Number.isInteger(step) && step >= 0 && step < this.length;
      return isItem ? this.#at(itemAt(this.value, 0, step)) : undefined;
    }
    const at = this.type === 'object' ? fieldAt(this.value, 0, this.#keys, utf8(step)) : -1;
    return at < 0 ? undefined : this.#at(at);
  }

  #at(start: number): Variant {
    return new Variant(this.metadata, this.value.subarray(start));
  }
}
