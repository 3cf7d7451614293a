import type { Job } from './workers/contender.ts';

export const US = 'marquetry';
export const PEERS = ['parquet-wasm', 'hyparquet', 'duckdb-wasm'];

export interface Task {
  /** The name of a file of make-files.py. */
  readonly file: string;
  readonly job: Job;
  readonly peers: readonly string[];
  /** How many rows must come, if not all. */
  readonly rows?: number;
}

const scan = (file: string, peers = PEERS, chunkSize?: number): Task => ({
  file,
  peers,
  job: { kind: 'scan', chunkSize },
});

const hundredRows = (file: string, start: number): Task => ({
  file,
  peers: PEERS,
  job: { kind: 'window', start, end: start + 100 },
  rows: 100,
});

export const TASKS: Record<string, Task> = {
  'scan trips-snappy': scan('trips-snappy'),
  'scan trips-zstd': scan('trips-zstd'),
  'scan trips-gzip': scan('trips-gzip'),
  'scan text-snappy': scan('text-snappy'),
  'scan text-zstd': scan('text-zstd'),
  'scan strings': scan('strings'),
  'scan strings-padded': scan('strings-padded'),
  'scan nested': scan('nested'),
  // The other peers leave shredded values apart.
  'scan variant': scan('variant', ['hyparquet']),
  'chunks of 4096 trips-snappy': scan('trips-snappy', [], 4096),
  'chunks of 4096 text-snappy': scan('text-snappy', [], 4096),
  'whole groups text-snappy': scan('text-snappy', [], 50_000),
  'first rows trips-zstd': hundredRows('trips-zstd', 0),
  'first rows one-group': hundredRows('one-group', 0),
  'first rows wide': hundredRows('wide', 0),
  'jump trips-zstd': hundredRows('trips-zstd', 1_830_000),
  'jump one-group': hundredRows('one-group', 6_100_000),
  'filter needle': {
    file: 'needle',
    peers: ['hyparquet', 'duckdb-wasm'],
    job: { kind: 'filter', column: 'sku', value: 'sku-1001' },
    rows: 1,
  },
};
