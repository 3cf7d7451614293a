/** Why data could not be read. */
export type DataErrorCode = 'not-recognized' | 'corrupt' | 'unsupported' | 'limit' | 'io' | 'query';

/** What an error's message is made of. Plain data. */
export interface DataErrorParts {
  /** The cause, as a clause: "the Snappy data ends early". */
  readonly reason: string;
  /** The file, and the column, row group or line within it. */
  readonly place?: string;
  /** What the user can do, in whole sentences. */
  readonly advice?: string;
  /** What a program can offer to do. */
  readonly remedy?: 'reopen' | 'choose-version' | 'choose-encoding' | 'choose-separator';
}

/** The only error that bad data causes. Its message says where, why and what to do. */
export class DataError extends Error {
  override readonly name = 'DataError';
  readonly code: DataErrorCode;
  /** The cause in words. `cause` is the error beneath this one, if there is one. */
  readonly reason: string;
  readonly place?: string;
  readonly advice?: string;
  readonly remedy?: DataErrorParts['remedy'];

  constructor(code: DataErrorCode, message: string, options?: ErrorOptions);
  constructor(code: DataErrorCode, parts: DataErrorParts | string, options?: ErrorOptions);
  constructor(code: DataErrorCode, given: string | DataErrorParts, options?: ErrorOptions) {
    super(typeof given === 'string' ? given : sentenceOf(given), options);
    const parts = typeof given === 'string' ? { reason: given.replace(/\.$/, '') } : given;
    this.code = code;
    ({ reason: this.reason, place: this.place, advice: this.advice, remedy: this.remedy } = parts);
  }
}

function sentenceOf({ place, reason, advice }: DataErrorParts): string {
  if (place === undefined && !advice) return reason;
  return `${place === undefined ? '' : `${place}: `}${reason}.${advice ? ` ${advice}` : ''}`;
}

export const errorParts = ({ reason, place, advice, remedy }: DataError): DataErrorParts => ({
  reason,
  place,
  advice,
  remedy,
});

// Deep code states the reason, and advice only where the usual would not do. `located` adds the rest.
export const corrupt = (reason: string, advice?: string): DataError => new DataError('corrupt', { reason, advice });
export const unsupported = (reason: string, advice?: string): DataError =>
  new DataError('unsupported', { reason, advice });
export const overLimit = (reason: string, advice?: string): DataError => new DataError('limit', { reason, advice });
export const ioError = (reason: string, advice?: string, options?: ErrorOptions): DataError =>
  new DataError('io', { reason, advice }, options);

/** `how` is such as "changed or moved". */
export const fileChanged = (how: string, options?: ErrorOptions): DataError =>
  new DataError(
    'io',
    { reason: `the file has ${how} since it was opened`, advice: 'Open it again.', remedy: 'reopen' },
    options,
  );

const USUAL_ADVICE: Partial<Record<DataErrorCode, string>> = {
  corrupt: 'The file is damaged',
  unsupported: 'Write the file again with common settings',
  limit: 'Write the file again in smaller pieces',
};

/**
 * Gives a DataError its place, and the usual advice if it has none; `comfort` says what still works.
 * The innermost place wins, and other errors pass through.
 */
export function located(error: unknown, place: string, comfort?: string): unknown {
  if (!(error instanceof DataError) || error.place !== undefined) return error;
  const usual = USUAL_ADVICE[error.code];
  const advice = error.advice ?? (usual && `${usual}${comfort ? `; ${comfort}` : ''}.`);
  return new DataError(error.code, { ...errorParts(error), place, advice }, { cause: error });
}

/** Runs `work`, and gives what it throws this place. */
export const locating = <T>(place: string, work: () => Promise<T>): Promise<T> =>
  work().catch((error) => Promise.reject(located(error, place)));

/** A sentence for the user. Only a DataError comes with one. */
export function messageOf(error: unknown): string {
  if (error instanceof DataError) return error.message;
  return `Something went wrong in Marquetry: ${error instanceof Error ? error.message : String(error)}`;
}

/** An error as it is shown. Plain data. */
export interface Failure {
  readonly message: string;
  readonly remedy?: DataErrorParts['remedy'];
}

export const failureOf = (error: unknown): Failure => ({
  message: messageOf(error),
  remedy: error instanceof DataError ? error.remedy : undefined,
});

export const isCancel = (error: unknown): boolean => error instanceof Error && error.name === 'AbortError';
