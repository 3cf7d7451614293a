import { DataError } from '../../src/errors.ts';

/** A sentence for the user. Only a DataError comes with one. */
export function messageOf(error: unknown): string {
  if (error instanceof DataError) return error.message;
  return `Something went wrong in Marquetry: ${error instanceof Error ? error.message : String(error)}`;
}
