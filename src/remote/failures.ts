// Messages name the host and never the address, which may be signed.

import { DataError } from '../errors.ts';

/** A failure that another try may mend. */
export class Setback extends Error {
  readonly kind: 'unreachable' | 'stalled' | 'interrupted';
  /** How long the host asked us to wait. */
  readonly waitMillis: number;

  constructor(kind: Setback['kind'], message: string, waitMillis = 0) {
    super(message);
    this.kind = kind;
    this.waitMillis = waitMillis;
  }
}

/** There is no file at the address. S3 answers 403 for that unless its bucket may be listed. */
export class NoFile extends DataError {
  constructor(message: string) {
    super('io', message);
  }
}

export const changed = (): DataError =>
  new DataError('io', 'the file has changed on the server since it was opened. Open it again.');

/** What a status other than success means. */
export function refusal({ status, headers }: Response, host: string): Error {
  const answer = `${host} answered ${status}`;
  if (status === 408 || status === 429 || status >= 500) {
    const after = headers.get('Retry-After') ?? '';
    const waitMillis = /^\d+$/.test(after) ? 1000 * Number(after) : Date.parse(after) - Date.now() || 0;
    const cause = status === 429 ? 'it gets too many requests' : 'it has a fault';
    return new Setback('interrupted', `${answer}: ${cause}. Try again later.`, waitMillis);
  }
  if (status === 404 || status === 410) return new NoFile(`${answer}: there is no such file. Check the address.`);
  const denied = `${answer}: the file is private or missing, or its link has expired. Use a public address or a new presigned URL.`;
  if (status === 403) return new NoFile(denied);
  return new DataError('io', status === 400 || status === 401 ? denied : `${answer}. Check the address.`);
}

/** Why a host gave no answer at all. A browser keeps that from scripts, so it can only be inferred. */
export async function explainSilence(url: URL, answersAtAll: () => Promise<boolean>): Promise<string> {
  const page: string | undefined = globalThis.origin;
  if (page && page !== url.origin) {
    if (await answersAtAll()) {
      return (
        `${url.host} answers, but the browser may not read the answer. Most likely the host does not allow it (CORS): ` +
        `it must send \`Access-Control-Allow-Origin: ${page}\`, \`Access-Control-Allow-Headers: Range\` and ` +
        '`Access-Control-Expose-Headers: Content-Range, ETag`. Or download the file and open it here.'
      );
    }
    if (page.startsWith('https:') && url.protocol === 'http:') {
      return `${url.host} could not be reached, and a secure page may not read most http:// addresses. Use https://.`;
    }
  }
  return `${url.host} could not be reached. Check the address and the connection.`;
}
