// Runs the built command, so `npm run build` comes first.

import { execFile } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { bin, version } from '../../package.json';
import { Host } from '../../test/hosts/host.ts';

const run = (...args: string[]) =>
  new Promise((resolve) => {
    execFile(process.execPath, [bin.marquetry, ...args], (error, out, err) =>
      resolve({ code: error?.code ?? 0, out, err }),
    );
  });

test('--version and --help go to standard output', async () => {
  expect(await run('--version')).toEqual({ code: 0, out: `${version}\n`, err: '' });
  expect(await run('stats', '--help')).toEqual({
    code: 0,
    out: expect.stringContaining('marquetry stats PATH'),
    err: '',
  });
});

test.each([
  [['--colour'], 2, /--colour.*Usage:/s],
  [['--port', 'x'], 2, /--port takes a number/],
  [['stat', 'a.parquet'], 2, /`stat` is not a command/],
  [['no\x1bfile', '--no-open'], 1, /^marquetry: no\\u001bfile: there is no such file or folder\. Check the path\.\n$/],
])('%j ends with code %i and says why', async (args, code, message) => {
  expect(await run(...args)).toEqual({ code, out: '', err: expect.stringMatching(message) });
});

test('a port that is taken is named', async () => {
  const host = await Host.start({});
  onTestFinished(() => host.close());
  const { port } = new URL(host.origin);
  expect(await run('--port', port, '--no-open')).toMatchObject({
    code: 1,
    err: expect.stringContaining(`${port} is in use`),
  });
});
