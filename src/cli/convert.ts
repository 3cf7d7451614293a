import type { Field, RecordBatch } from 'apache-arrow';
import { write } from '../export/index.ts';
import type { CodecOptions } from '../formats/parquet/write/codecs.ts';
import { columnsNamed } from './column-list.ts';
import { type ConvertSwitches, outputFormat, writeOptions } from './convert-arguments.ts';
import { replaceFile, resolveOutput } from './output/file.ts';
import { print, printText } from './output/print.ts';
import { ProgressLine } from './output/progress.ts';
import { ZstdThread } from './threads/zstd-thread.ts';
import { UsageError } from './usage.ts';
import { type OpenView, withView } from './view.ts';

export async function runConvert(paths: string[], switches: ConvertSwitches): Promise<void> {
  const [from, to] = [paths.slice(0, -1), paths[paths.length - 1]];
  if (from.length === 0) throw new UsageError('convert takes two paths: IN and OUT.');
  const [format, options] = [outputFormat(to, switches), writeOptions(switches)];
  const isText = format === 'csv' || format === 'jsonl';
  if (to === '-' && process.stdout.isTTY && !isText)
    throw new UsageError(`A terminal cannot show ${format}. Pipe it, or give OUT a name.`);
  const output = to === '-' ? undefined : await resolveOutput(to, ...from);
  // The line of progress would be drawn over rows on the same terminal.
  const progress = new ProgressLine(
    output ? process.stderr : { isTTY: false, columns: 0, write: (text: string) => process.stderr.write(text) },
  );
  const { columns } = switches;
  const columnsOf =
    columns === undefined ? undefined : (fields: readonly Field[]): number[][] => columnsNamed(fields, columns);

  const zstd = new ZstdThread();

  async function convert({ schema, batches, sortedBy, total, mergesRecords, sharesWork }: OpenView): Promise<void> {
    progress.totalRows = total;
    const counted = observed<RecordBatch>(batches, ({ numRows }) => {
      progress.rows += numRows;
    });
    const threads: CodecOptions = sharesWork ? { offloadZstd: (page) => zstd.compress(page) } : {};
    const written = write(format, schema, counted, {
      ...options,
      ...threads,
      sortedBy,
      mergesRecords,
      onNotice: (notice) => progress.note(notice),
    });
    const bytes = observed(written, ({ length }) => {
      progress.bytes += length;
    });
    await (output ? replaceFile(output, bytes) : isText ? printText(bytes) : print(bytes));
  }
  await withView(from, switches, convert, { columnsOf, isEager: !!output }).finally(() => {
    progress.clear();
    return zstd.close();
  });
  progress.summarize(to);
}

async function* observed<T>(items: AsyncIterable<T>, observe: (item: T) => void): AsyncGenerator<T> {
  for await (const item of items) {
    observe(item);
    yield item;
  }
}
