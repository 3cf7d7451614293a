import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../test/hosts/disk.ts';
import { inputAt } from './input.ts';
import { printable } from './terminal.ts';

test("a folder's files are named from the folder down, and read at any position", async () => {
  const sources = await inputAt(`${folderWith({ 't/y=1/b': 'second', 't/a': 'first', 't/.git/c': '' })}/t/`);
  expect(sources.map(({ name, size }) => [name, size])).toEqual([
    ['t/a', 5],
    ['t/y=1/b', 6],
  ]);
  const reads = await Promise.all(Array.from({ length: 100 }, () => sources[1].read(3, 2)));
  expect(reads.map((bytes) => Buffer.from(bytes).toString())).toEqual(Array(100).fill('on'));
});

test('a file that changes while it is open is an error', async () => {
  const path = join(folderWith({ a: 'first' }), 'a');
  const source = await inputAt(path);
  writeFileSync(path, 'another');
  await expect(source.read(0, 2)).rejects.toThrow(/changed/);
});

test('an address becomes a URL', async () => {
  expect((await inputAt('gs://bucket/a')).href).toBe('https://storage.googleapis.com/bucket/a');
});

test('text cannot move the cursor, set the title or turn around', () => {
  expect(printable('é\x1b]0;x\x07\r\n\x9b\u202e😀')).toBe('é\\u001b]0;x\\u0007\\r\\n\\u009b\\u202e😀');
});
