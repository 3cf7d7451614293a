// Writes test/fixtures/codecs with the reference `zstd` and `lz4` programs, which must be on PATH.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FIXTURE_FOLDER, LZ4_FIXTURES, ZSTD_FIXTURES } from '../test/codecs/fixtures.ts';
import { SAMPLES } from '../test/codecs/samples.ts';

const scratch = mkdtempSync(join(tmpdir(), 'codecs-'));
const input = join(scratch, 'sample');
mkdirSync(FIXTURE_FOLDER, { recursive: true });
for (const { file, sample, options } of [...ZSTD_FIXTURES, ...LZ4_FIXTURES]) {
  writeFileSync(input, SAMPLES[sample]());
  const args = [...options.split(' ').filter(Boolean), '-q', '-c', input];
  writeFileSync(new URL(file, FIXTURE_FOLDER), execFileSync(file.endsWith('.zst') ? 'zstd' : 'lz4', args));
}
rmSync(scratch, { recursive: true });
