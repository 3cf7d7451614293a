import { randomUUID } from 'node:crypto';
import { createWriteStream, fchmodSync, openSync, type Stats } from 'node:fs';
import { realpath, rename, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { listPath } from '../../dataset/list-path.ts';
import { DataError, type DataErrorParts } from '../../errors.ts';
import { isAddress } from '../../remote/address.ts';
import { removeAtExit } from './temporary.ts';

export interface Output {
  /** As the user gave it. */
  readonly name: string;
  /** With links followed. */
  readonly path: string;
  readonly existing: Stats | undefined;
}

const CAUSES: Record<string, DataErrorParts> = {
  ENOENT: { reason: 'its folder does not exist', advice: 'Create it first.' },
  ENOTDIR: { reason: 'its folder does not exist', advice: 'Create it first.' },
  EACCES: { reason: 'you may not write there', advice: 'Check the permissions.' },
  EROFS: { reason: 'the disk is read-only', advice: 'Write somewhere else.' },
  ENOSPC: { reason: 'the disk is full', advice: 'Make room, or write somewhere else.' },
};

function explained(name: string, cause: unknown): unknown {
  const { syscall, code = '', message } = cause as NodeJS.ErrnoException;
  return syscall ? new DataError('io', { place: name, ...(CAUSES[code] ?? { reason: message }) }, { cause }) : cause;
}

/** Finds where `name` leads, and refuses a place that belongs to the input. */
export async function resolveOutput(name: string, ...inputs: string[]): Promise<Output> {
  const refuse = (why: string): DataError => new DataError('io', `${name}: ${why} Give the output another path.`);
  const existing = await stat(name).catch(() => undefined);
  if (existing && !existing.isFile()) throw refuse('this is a folder or a device, not a file.');
  const path = await (existing ? realpath(name) : realpath(dirname(name))).then(
    (real) => (existing ? real : join(real, basename(name))),
    (error) => Promise.reject(explained(name, error)),
  );
  for (const input of inputs.filter((one) => one !== '-' && !isAddress(one))) {
    const found = await listPath(input);
    const files = 'files' in found ? found.files : [found];
    if (files.some(({ stats }) => stats.ino === existing?.ino && stats.dev === existing.dev))
      throw refuse('this file is the input.');
    if ('files' in found && path.startsWith(join(await realpath(input), sep)))
      throw refuse('this is inside the input folder, so it would become part of that table.');
  }
  return { name, path, existing };
}

/** Writes beside the output and then renames, so that it is either untouched or whole. */
export async function replaceFile({ name, path, existing }: Output, bytes: AsyncIterable<Uint8Array>): Promise<void> {
  const temporary = join(dirname(path), `.marquetry-${randomUUID()}.tmp`);
  const cleanUp = removeAtExit(temporary);
  try {
    const fd = openSync(temporary, 'wx');
    if (existing) fchmodSync(fd, existing.mode & 0o777);
    await pipeline(bytes, createWriteStream(temporary, { fd, flush: true, highWaterMark: 2 ** 22 }));
    await rename(temporary, path);
  } catch (error) {
    throw explained(name, error);
  } finally {
    cleanUp();
  }
}
