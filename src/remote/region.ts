// S3 serves a bucket only from its own region, and does not redirect a request that went to another.

import { type DataError, ioError } from '../errors.ts';
import type { Reply } from './exchange.ts';

const MAX_ERROR_CHARS = 4096;
const REGION_CODES = /<Code>(PermanentRedirect|IllegalLocationConstraintException)<\/Code>|<Region>/;

export const regionAdvice = (region = 'REGION'): string =>
  `\`https://s3.${region}.amazonaws.com/BUCKET/KEY\`, or a URL presigned for that region`;

/** Whether an address names a region, as the one with no bucket in its host does: us-east-1. */
export const isRegional = ({ hostname }: URL): boolean =>
  /^s3\.amazonaws\.com$|(^|\.)s3[.-][\w.-]+\.amazonaws\.com$/.test(hostname);

/** The error for a refusal that blames the region, if this is one. */
export async function wrongRegion({ response, body }: Reply, host: string): Promise<DataError | undefined> {
  const { status, headers } = response;
  if (status !== 301 && status !== 400) return undefined;
  let text = '';
  for await (const piece of body) {
    text += new TextDecoder().decode(piece);
    if (text.length > MAX_ERROR_CHARS) break;
  }
  const stated = headers.get('x-amz-bucket-region');
  if (!REGION_CODES.test(text) && !(status === 301 && stated)) return undefined;
  // The body may repeat the signature, so nothing but a region's name is taken from it.
  const named = stated ?? /<Region>([^<]*)|The (\S+) location constraint/.exec(text)?.slice(1).join('');
  const region = named?.match(/^[a-z]+(-[a-z]+)+-\d+$/)?.[0];
  const place = region ? `the region ${region}` : 'another region';
  return ioError(
    `${host} answered ${status}: the bucket is in ${place}, which this address is not for`,
    `Use ${regionAdvice(region)}.`,
  );
}
