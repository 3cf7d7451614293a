import type { Data } from 'apache-arrow';
import { allSlots } from '../arrow/slots.ts';
import { variantField } from './field.ts';
import { variantPath } from './path.ts';
import type { Shredding } from './shredding.ts';
import { variantsToTyped } from './to-typed.ts';
import type { VariantPath } from './variant.ts';

/**
 * The value at `path` in each row; null where there is none, or where the way there is invalid.
 * It is a Variant, still shredded if the path is, or with `type` what `variantsToTyped` makes of that.
 */
export async function getPath(variants: Data, path: VariantPath, type?: Shredding): Promise<Data> {
  const { extract } = variantPath(variantField('', variants.type), path);
  const { data } = extract({ data: variants, slots: allSlots(variants.length) });
  return type ? variantsToTyped(data, type) : data;
}
