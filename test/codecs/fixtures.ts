import { readFileSync } from 'node:fs';
import type { SAMPLES } from './samples.ts';

export interface Fixture {
  readonly file: string;
  readonly sample: keyof typeof SAMPLES;
  readonly options: string;
}

export const FIXTURE_FOLDER = new URL('../fixtures/codecs/', import.meta.url);

export const ZSTD_FIXTURES: Fixture[] = [
  { file: 'empty.zst', sample: 'empty', options: '' },
  { file: 'sentence.zst', sample: 'sentence', options: '-19' },
  { file: 'noise.zst', sample: 'noise', options: '' },
  { file: 'nibbles.zst', sample: 'nibbles', options: '-1' },
  { file: 'zeros.zst', sample: 'zeros', options: '--no-content-size' },
  { file: 'prose.zst', sample: 'prose', options: '-3' },
  { file: 'prose-small-blocks.zst', sample: 'prose', options: '-19 --zstd=wlog=10 --no-check' },
  { file: 'counter.zst', sample: 'counter', options: '-1 --zstd=wlog=12 --no-check' },
  { file: 'times.zst', sample: 'times', options: '-19 --no-check' },
  { file: 'sparse.zst', sample: 'sparse', options: '-19' },
  { file: 'quotations.zst', sample: 'quotations', options: '-19' },
];

export const LZ4_FIXTURES: Fixture[] = [
  { file: 'empty.lz4', sample: 'empty', options: '' },
  { file: 'noise.lz4', sample: 'noise', options: '-BX' },
  { file: 'prose.lz4', sample: 'prose', options: '-9 --content-size' },
  { file: 'linked.lz4', sample: 'quotations', options: '-B4 -BD --no-frame-crc' },
  { file: 'independent.lz4', sample: 'zeros', options: '-B4 -BX' },
];

export function readFixture(file: string): Buffer {
  return readFileSync(new URL(file, FIXTURE_FOLDER));
}
