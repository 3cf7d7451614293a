import { parseArgs } from 'node:util';
import { DataType, type Field } from 'apache-arrow';
import { DataError } from '../errors.ts';
import { EXPORT_FORMATS, type ExportFormat, formatOfName } from '../export/formats.ts';
import type { WriteOptions } from '../export/index.ts';
import { findName, nearestName } from '../query/language/names.ts';
import { isVariant } from '../variant/field.ts';
import { UsageError } from './usage.ts';

export interface ConvertArguments {
  readonly from: string;
  readonly to: string;
  readonly format: ExportFormat;
  readonly where: string | undefined;
  readonly columns: string | undefined;
  readonly options: WriteOptions;
}

const SWITCHES = {
  where: { type: 'string' },
  columns: { type: 'string' },
  pack: { type: 'string', multiple: true },
  shred: { type: 'string', multiple: true },
  'no-shred': { type: 'boolean' },
  raw: { type: 'boolean' },
} as const;

const FORMAT_OF_SWITCH = [
  ['pack', 'lance'],
  ['shred', 'parquet'],
  ['no-shred', 'parquet'],
  ['raw', 'csv'],
] as const;

export function parseConvertArguments(args: string[]): ConvertArguments {
  const { values, positionals } = parseArgs({ args, options: SWITCHES, allowPositionals: true });
  if (positionals.length !== 2) throw new UsageError('convert takes two paths: IN and OUT.');
  const [from, to] = positionals;
  const format = formatOfName(to);
  if (!format) {
    const endings = Object.values(EXPORT_FORMATS).map(({ extensions }) => `.${extensions[0]}`);
    throw new UsageError(`${to}: the name must end in one of ${endings.join(', ')}.`);
  }
  for (const [name, needed] of FORMAT_OF_SWITCH)
    if (values[name] && format !== needed) throw new UsageError(`--${name} is only for a .${needed} file.`);
  if (values.shred && values['no-shred']) throw new UsageError('Give --shred or --no-shred, not both.');
  const shredding = !values['no-shred'] && Object.fromEntries((values.shred ?? []).map(shreddingEntry));
  const { where, columns, pack, raw } = values;
  return { from, to, format, where, columns, options: { shredding, pack, raw } };
}

function shreddingEntry(argument: string): [string, string] {
  const at = argument.indexOf('=');
  if (at < 0) throw new UsageError("--shred takes COLUMN=SCHEMA, as in --shred 'event={id: int64}'.");
  return [argument.slice(0, at), argument.slice(at + 1)];
}

/** Splits at each `separator` that is outside double quotes. */
const splitAt = (text: string, separator: ',' | '.'): string[] =>
  text.split(new RegExp(`[${separator}](?=(?:[^"]*"[^"]*")*[^"]*$)`)).map((part) => part.trim());

const unquoted = (name: string): string => (/^".*"$/s.test(name) ? name.slice(1, -1).replaceAll('""', '"') : name);

/** The positions for `a,geo.lat,"x,y"`. A column whose own name has a dot comes before a struct's field. */
export function columnsNamed(fields: readonly Field[], list: string): number[][] {
  return splitAt(list, ',').map((path) => {
    const names = fields.some(({ name }) => name === path) ? [path] : splitAt(path, '.').map(unquoted);
    let choices = fields;
    return names.map((name) => {
      const known = choices.map((field) => field.name);
      const position = findName(known, name);
      if (position < 0) {
        const advice = known.length > 0 ? ` Did you mean \`${known[nearestName(known, name)]}\`?` : '';
        throw new DataError('query', `--columns: there is no column or struct field \`${path}\`.${advice}`);
      }
      const field = choices[position];
      choices = DataType.isStruct(field.type) && !isVariant(field) ? field.type.children : [];
      return position;
    });
  });
}
