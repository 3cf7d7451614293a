import type { RecordBatch } from 'apache-arrow';
import { makeSchema } from '../arrow/batch.ts';
import { selectColumns } from '../dataset/columns.ts';
import { open } from '../dataset/open.ts';
import { write } from '../export/index.ts';
import { projectFields } from '../table/projection.ts';
import { columnsNamed, parseConvertArguments } from './convert-arguments.ts';
import { replaceFile, resolveOutput } from './convert-output.ts';
import { ProgressLine } from './convert-progress.ts';
import { inputAt } from './input.ts';

/** `marquetry convert`, with the arguments after that word. */
export async function runConvert(args: string[]): Promise<void> {
  const { from, to, format, where, columns: names, options } = parseConvertArguments(args);
  const input = await inputAt(from);
  const output = await resolveOutput(to, from);
  const progress = new ProgressLine(process.stderr);
  const onNotice = (notice: string): void => progress.note(notice);
  try {
    const dataset = await open(input);
    const { fields, metadata } = dataset.schema;
    const columns = names === undefined ? undefined : columnsNamed(fields, names);
    const schema = makeSchema(projectFields(fields, selectColumns(fields, columns)), metadata);
    if (!where) progress.totalRows = dataset.numRows;

    const batches = observed<RecordBatch>(dataset.scan({ columns, filter: where }), ({ numRows }) => {
      progress.rows += numRows;
    });
    const bytes = observed(write(format, schema, batches, { ...options, onNotice }), ({ length }) => {
      progress.bytes += length;
    });
    await replaceFile(output, bytes);
  } finally {
    progress.clear();
  }
  progress.summarize(to);
}

async function* observed<T>(items: AsyncIterable<T>, observe: (item: T) => void): AsyncGenerator<T> {
  for await (const item of items) {
    observe(item);
    yield item;
  }
}
