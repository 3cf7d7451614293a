import { DataError } from '../errors.ts';

type Rewrite = readonly [RegExp, (...parts: string[]) => string];

/** S3 reads a plus in a path as a space. */
const s3Key = (key: string): string => key.replaceAll('+', '%2B');
const asFolder = (path: string): string => path.replace(/\/?$/, '/');

const REWRITES: readonly Rewrite[] = [
  [
    /^https:\/\/(?:www\.)?(?:huggingface|hf)\.co\/((?:datasets\/|spaces\/)?[^/]+(?:\/[^/]+)?)\/(blob|raw|tree)\/([^?]+)/,
    (repo, page, path) => `https://huggingface.co/${repo}/resolve/${page === 'tree' ? asFolder(path) : path}`,
  ],
  [
    /^hf:\/\/((?:datasets\/|spaces\/)?[^/]+\/[^/@]+)(?:@([^/]+))?\/(.*)/,
    (repo, revision = 'main', path = '') => `https://huggingface.co/${repo}/resolve/${revision}/${path}`,
  ],
  [
    /^https:\/\/(?:www\.)?github\.com\/([^/]+\/[^/]+)\/(blob|raw|tree)\/([^?]+)/,
    (repo, page, path) => `https://raw.githubusercontent.com/${repo}/${page === 'tree' ? asFolder(path) : path}`,
  ],
  // The certificate of *.s3.amazonaws.com does not cover a bucket with dots in its name.
  [/^s3a?:\/\/([\w-]+)\/(.*)/, (bucket, key) => `https://${bucket}.s3.amazonaws.com/${s3Key(key)}`],
  [/^s3a?:\/\/([\w.-]+)\/(.*)/, (bucket, key) => `https://s3.amazonaws.com/${bucket}/${s3Key(key)}`],
  [/^gs:\/\/([\w.-]+)\/(.*)/, (bucket, key) => `https://storage.googleapis.com/${bucket}/${key}`],
];

/** Where the bytes are, given a file's address, the address of its page, or its name in a bucket. */
export function fileAddress(address: URL | string): URL {
  const text = String(address).trim().replace(/#.*/s, '');
  const rewritten = REWRITES.flatMap(([pattern, rewrite]) => {
    const parts = pattern.exec(text);
    return parts ? [rewrite(...parts.slice(1))] : [];
  });
  const href = rewritten[0] ?? text;
  // An address may hold a secret, so no message repeats it.
  if (!/^https?:\/\//i.test(href) || !URL.canParse(href)) {
    throw new DataError(
      'io',
      'This is not the address of a file. It must start with https://, http://, s3://, gs:// or hf://.',
    );
  }
  const url = new URL(href);
  if (url.username || url.password) {
    throw new DataError('io', 'An address with a user name or password cannot be opened. Use a presigned URL.');
  }
  return url;
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** Each address's path from their common folder's name down; for one, its last part. The query is left out. */
export function namesOf(urls: readonly URL[]): string[] {
  const paths = urls.map(({ hostname, pathname }) => [hostname, ...pathname.split('/').filter(Boolean).map(decoded)]);
  if (paths.length === 1) return paths[0].slice(-1);
  let shared = 0;
  while (paths.every((path) => shared < path.length - 1 && path[shared] === paths[0][shared])) shared++;
  return paths.map((path) => path.slice(Math.max(0, shared - 1)).join('/'));
}

export const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** The address of a file below a folder. The query is kept, since one token may sign a whole folder. */
export function below(folder: URL, path: string): URL {
  if (path.split('/').some((part) => part === '..' || part === '.')) {
    throw new DataError('corrupt', `the path \`${path}\` leads out of its folder`);
  }
  const url = new URL(folder);
  url.pathname = asFolder(folder.pathname) + encodePath(path);
  return url;
}
