import type { Data, Field } from 'apache-arrow';
import { hasVariant } from '../variant/field.ts';
import type { Value } from './value.ts';

/** Set by `loadVariantValues`. */
export let readVariant: ((field: Field, data: Data, row: number) => Value) | undefined;

/**
 * Loads the code with which `valueAt` reads Variants, if any of `fields` holds one.
 * Until some call on this thread has done so, a Variant reads as the struct that stores it.
 */
export async function loadVariantValues(fields: readonly Field[]): Promise<void> {
  if (!readVariant && fields.some(hasVariant))
    readVariant = (await import('../variant/column-value.ts')).variantValueAt;
}
