import { randomUUID } from 'node:crypto';
import { createWriteStream, fchmodSync, openSync, rmSync, type Stats } from 'node:fs';
import { realpath, rename, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { DataError } from '../errors.ts';
import { filesAt } from './files.ts';
import { isAddress } from './input.ts';

export interface Output {
  /** As the user gave it. */
  readonly name: string;
  /** With links followed. */
  readonly path: string;
  readonly existing: Stats | undefined;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const CAUSES: Record<string, string> = {
  ENOENT: 'its folder does not exist. Create it first.',
  ENOTDIR: 'its folder does not exist. Create it first.',
  EACCES: 'you may not write there. Check the permissions.',
  EROFS: 'the disk is read-only. Write somewhere else.',
  ENOSPC: 'the disk is full. Make room, or write somewhere else.',
};

function explained(name: string, cause: unknown): unknown {
  const { syscall, code = '', message } = cause as NodeJS.ErrnoException;
  return syscall ? new DataError('io', `${name}: ${CAUSES[code] ?? message}`, { cause }) : cause;
}

/** Finds where `name` leads, and refuses a place that belongs to the input. */
export async function resolveOutput(name: string, input: string): Promise<Output> {
  const refuse = (why: string): DataError => new DataError('io', `${name}: ${why} Give the output another path.`);
  const existing = await stat(name).catch(() => undefined);
  if (existing && !existing.isFile()) throw refuse('this is a folder or a device, not a file.');
  const path = await (existing ? realpath(name) : realpath(dirname(name))).then(
    (real) => (existing ? real : join(real, basename(name))),
    (error) => Promise.reject(explained(name, error)),
  );
  if (isAddress(input)) return { name, path, existing };

  const found = await filesAt(input);
  if ([found].flat().some(({ stats }) => stats.ino === existing?.ino && stats.dev === existing.dev))
    throw refuse('this file is the input.');
  if (Array.isArray(found) && path.startsWith(join(await realpath(input), sep)))
    throw refuse('this is inside the input folder, so it would become part of that table.');
  return { name, path, existing };
}

/** Writes beside the output and then renames, so that it is either untouched or whole. */
export async function replaceFile({ name, path, existing }: Output, bytes: AsyncIterable<Uint8Array>): Promise<void> {
  const temporary = join(dirname(path), `.marquetry-${randomUUID()}.tmp`);
  function cleanUp(): void {
    rmSync(temporary, { force: true });
    process.off('exit', cleanUp);
    for (const signal of SIGNALS) process.off(signal, stop);
  }
  // Dying of the signal itself tells a shell's loop to stop too.
  function stop(signal: NodeJS.Signals): void {
    cleanUp();
    process.kill(process.pid, signal);
  }
  process.on('exit', cleanUp);
  for (const signal of SIGNALS) process.on(signal, stop);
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
