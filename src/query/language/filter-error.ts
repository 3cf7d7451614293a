import { DataError } from '../../errors.ts';

/** A filter that cannot be run. */
export class FilterError extends DataError {
  /** Where the fault starts, in UTF-16 units from 0. The message counts from 1. */
  readonly position: number;

  constructor(position: number, cause: string, advice?: string) {
    super('query', `${cause}, at position ${position + 1} of the filter.${advice ? ` ${advice}` : ''}`);
    this.position = position;
  }
}
