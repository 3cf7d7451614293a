export type { Dataset, OpenOptions, ScanOptions } from './dataset/dataset.ts';
export { open } from './dataset/open.ts';
export { DataError } from './errors.ts';
export type { ByteSource } from './io/source.ts';
