/** Why data could not be read. */
export type DataErrorCode = 'not-recognized' | 'corrupt' | 'unsupported' | 'limit' | 'io' | 'query';

/** The only error that bad data causes. Its message says where, why and what to do. */
export class DataError extends Error {
  override readonly name = 'DataError';
  readonly code: DataErrorCode;

  constructor(code: DataErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

// Deep code states only the cause, as a clause: "the Snappy data ends early". `located` makes it a sentence.
export const corrupt = (cause: string): DataError => new DataError('corrupt', cause);
export const unsupported = (cause: string): DataError => new DataError('unsupported', cause);
export const overLimit = (cause: string): DataError => new DataError('limit', cause);

const ADVICE: Partial<Record<DataErrorCode, string>> = {
  corrupt: 'The file is damaged',
  unsupported: 'Write the file again with common settings',
  limit: 'Write the file again in smaller pieces',
};

const alreadyLocated = new WeakSet<DataError>();

/**
 * Puts `place` before a DataError's cause and advice after it; `comfort` says what still works.
 * The innermost place wins, and other errors pass through.
 */
export function located(error: unknown, place: string, comfort?: string): unknown {
  if (!(error instanceof DataError) || alreadyLocated.has(error)) return error;
  const isSentence = error.message.endsWith('.');
  const advice = isSentence ? undefined : ADVICE[error.code];
  const tail = advice ? ` ${advice}${comfort ? `; ${comfort}` : ''}.` : '';
  const result = new DataError(error.code, `${place}: ${error.message}${isSentence ? '' : '.'}${tail}`, {
    cause: error,
  });
  alreadyLocated.add(result);
  return result;
}
