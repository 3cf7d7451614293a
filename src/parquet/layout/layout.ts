import { unsupported } from '../../errors.ts';
import type { Layout } from '../../table/layout.ts';
import type { ParquetFile } from '../file.ts';

export function layoutOf(_file: ParquetFile): Layout {
  throw unsupported('the layout of a Parquet file cannot be shown.');
}
