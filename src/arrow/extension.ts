import type { Field } from 'apache-arrow';

export const EXTENSION_NAME = 'ARROW:extension:name';

/** The canonical Arrow extension types that we give a meaning to. */
export const Extension = {
  variant: 'arrow.parquet.variant',
  uuid: 'arrow.uuid',
  json: 'arrow.json',
} as const;

export const extensionOf = (field: Field): string | undefined => field.metadata.get(EXTENSION_NAME);
