import { DataError } from '../../errors.ts';
import { utf8 } from '../../io/utf8.ts';
import { factsOf } from '../../table/layout.ts';
import type { CsvReading } from '../../table/reading.ts';
import type { TableOptions } from '../../table/table.ts';
import type { Pass } from '../stream/pass.ts';
import { newIndex, type RowIndex } from '../text/rows/row-index.ts';
import type { Syntax } from '../text/rows/syntax.ts';
import type { Head } from '../text/stream/head.ts';
import { fieldsOf } from '../text/types/bad-lines.ts';
import { type ColumnPlan, choicesOf } from '../text/types/plan.ts';
import { detectDialect } from './detect/dialect.ts';
import { checkOptions, type Dialect } from './dialect.ts';
import { planColumns } from './plan.ts';
import { CsvRows, surveyor } from './rows.ts';
import { CsvSplitter, STARTING_STATE, talliesAt } from './splitter.ts';

/** With fewer, a column is as likely to be meant as text. */
const ROWS_PER_STRAY = 10;

const QUOTING_FACTS = { doubled: 'Doubled within quotes', backslash: 'After a backslash', none: 'Always text' };

/** `isMeant` says that the file's name or the user calls it CSV. */
export async function startCsv(
  pass: Pass,
  head: Head,
  options: CsvReading,
  isMeant: boolean,
): Promise<RowIndex<Dialect>> {
  checkOptions(options);
  return newIndex('csv', await detectDialect(pass, head, options, isMeant), head.coding, STARTING_STATE);
}

/** Each as a u32 for its length and then its bytes, and a length of 0 after the last. */
function packMarks(marks: readonly string[]): Uint8Array {
  const texts = marks.map((mark) => utf8(String(mark).trim())).filter(({ length }) => length > 0);
  return Uint8Array.from(
    [...texts, []].flatMap((text) => [...new Uint8Array(Uint32Array.of(text.length).buffer), ...text]),
  );
}

function checkNames({ names }: Dialect, { types = {} }: CsvReading): void {
  const unknown = Object.keys(types).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new DataError('query', `there is no column \`${unknown}\` to give a type to.`);
}

export function csvSyntax(name: string, dialect: Dialect, options: TableOptions): Syntax<CsvSplitter> {
  const { csv = {}, markBadRows = false } = options;
  const nulls = csv.nulls && packMarks(csv.nulls);
  if (!options.isPart) checkNames(dialect, csv);
  return {
    format: 'csv',
    label: dialect.delimiter === '\t' ? 'TSV' : 'CSV',
    facts: () =>
      factsOf({
        Separator: dialect.delimiter === '\t' ? 'tab' : dialect.delimiter || 'none',
        Quotes: QUOTING_FACTS[dialect.quoting],
      }),
    split(pass, text, from, findings) {
      const onRows = findings && surveyor(pass, dialect.names, !nulls, findings);
      return new CsvSplitter(pass, text, from, dialect, { nulls, onRows });
    },
    columns(evidence) {
      const plan = planColumns(dialect, evidence, csv);
      return { plan, fields: fieldsOf(plan, evidence, options) };
    },
    builder: (pass, { plan }, requested) => new CsvRows(pass, plan as ColumnPlan, requested, markBadRows),
    report({ plan }, reached) {
      const { delimiter, quoting, hasHeader: header, skipRows, titleLines, isDoubtful } = dialect;
      const { blankLines, bareRows, commentLines, shortRows, firstShortLine } = talliesAt(reached);
      const columns = plan?.children ?? [];
      const marks = columns.flatMap(({ type, decimal }) =>
        type === 'int64' && decimal === '.' ? [] : (decimal ?? []),
      );
      const decimal = marks.includes(',') ? ',' : marks[0];
      const dateOrder = columns.find((column) => column.dateOrder)?.dateOrder;
      return {
        csv: { delimiter, quoting, header, skipRows, decimal, dateOrder, nulls: csv.nulls },
        titleLines,
        isPadded: dialect.isPadded,
        hasTrailingDelimiter: dialect.hasTrailingDelimiter,
        blankLines,
        lastBareRows: bareRows,
        commentLines,
        shortRows: { count: shortRows, first: shortRows > 0 ? `${name}, line ${firstShortLine}` : undefined },
        isDoubtful,
        strays: columns.flatMap(({ name, strays }) =>
          strays?.first && reached.rowsEnded >= strays.count * ROWS_PER_STRAY ? [[name, strays.first] as const] : [],
        ),
        columns: choicesOf(plan as ColumnPlan),
      };
    },
  };
}
