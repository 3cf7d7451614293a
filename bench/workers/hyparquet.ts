import { type AsyncBuffer, parquetRead, parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { compete } from './contender.ts';

compete(async (blob, job) => {
  const file: AsyncBuffer = { byteLength: blob.size, slice: (start, end) => blob.slice(start, end).arrayBuffer() };
  if (job.kind === 'scan') {
    // It is fastest when it gives columns and makes no row objects.
    let rows = 0;
    const onChunk = ({ rowEnd }: { rowEnd: number }): void => {
      rows = Math.max(rows, rowEnd);
    };
    await parquetRead({ file, compressors, onChunk });
    return rows;
  }
  const wanted =
    job.kind === 'window'
      ? { rowStart: job.start, rowEnd: job.end, useOffsetIndex: true }
      : { filter: { [job.column]: { $eq: job.value } }, useBloomFilters: true, usePageIndex: true };
  return (await parquetReadObjects({ file, compressors, ...wanted })).length;
});
