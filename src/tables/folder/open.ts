import type { Field, Schema } from 'apache-arrow';
import { makeSchema } from '../../arrow/batch.ts';
import { isVariant } from '../../arrow/variant-field.ts';
import { mapFields } from '../../conform/mapping.ts';
import { mergeFields } from '../../conform/merge-schemas.ts';
import { fieldsKey, typeKey } from '../../conform/type-key.ts';
import { DataError, located } from '../../errors.ts';
import { READABLE_FORMATS } from '../../formats/registry.ts';
import { mergeReports } from '../../formats/text/notices.ts';
import { mapLimited } from '../../io/map-limited.ts';
import { firstParts } from '../../io/part-names.ts';
import type { Table, TableOptions } from '../../table/table.ts';
import { unshredded } from '../../variant/unshredded.ts';
import { SnapshotReader } from '../snapshot/reader.ts';
import { snapshotCounter, snapshotTable } from '../snapshot/table.ts';
import { mergeShapes } from './choices.ts';
import { folderFacts } from './facts.ts';
import type { Listing } from './names.ts';
import { type OpenedParts, openParts, saveParts } from './open-parts.ts';
import { type Part, partFile } from './part.ts';
import { fileColumnName, type Partition, partitionsOf, textPartition } from './partitions.ts';
import { provisionalTable } from './provisional.ts';
import { settlingTable } from './settle.ts';

const MAX_OPENED_FIRST = 128;

export async function openFolder(listing: Listing, options: TableOptions): Promise<Table> {
  const { readers } = listing;
  const isLazy = options.opensLazily && !options.rowIndex && readers.length > MAX_OPENED_FIRST;
  const few = isLazy && firstParts(readers, ({ name }) => name);
  // If these fail, opening all gives the better answer.
  const first =
    few && (await openAll({ ...listing, readers: few }, { ...options, onProgress: undefined }).catch(() => undefined));
  if (!first) return openAll(listing, options);
  const size = readers.reduce((sum, reader) => sum + reader.size, 0);
  return provisionalTable({ ...first, size }, async (counting) => {
    const table = await openAll(listing, { ...options, ...counting });
    await table.counter?.count(counting);
    // The same type may be read otherwise from text, once all files have been seen.
    return { table, isRetyped: !!first.reading || fieldsKey(table.schema.fields) !== fieldsKey(first.schema.fields) };
  });
}

async function openAll(listing: Listing, options: TableOptions): Promise<Table> {
  const { name, readers } = listing;
  const log = listing.notices.find(({ kind }) => kind === 'table log')?.error;
  if (log && !options.allowBadFiles) throw new DataError('unsupported', log);
  const opened = await openParts(readers, options);
  const { parts } = opened;
  if (parts.length === 0) {
    const fault = opened.notices.find(({ kind }) => kind === 'unreadable')?.error;
    if (fault) throw new DataError('corrupt', fault);
    throw new DataError('not-recognized', { place: name, reason: `there is no ${READABLE_FORMATS} file here` });
  }
  return settlingTable(parts, () => folderTable(listing, opened, options));
}

async function folderTable(listing: Listing, opened: OpenedParts, options: TableOptions): Promise<Table> {
  const { name, readers } = listing;
  const { parts } = opened;
  const { signal } = options;
  const byShape: Part[][] = [];
  for (const part of parts) {
    byShape[part.record.shape] ??= [];
    byShape[part.record.shape].push(part);
  }
  const samples = await mapLimited(byShape, signal, ([first]) => first.open(signal));
  const isUnshredded = shredDifferently(samples);
  const schemas = await Promise.all(
    samples.map(async (table) => (isUnshredded ? await unshredded(table) : table).schema),
  );
  const stored = mergeShapes(
    name,
    schemas.map(({ fields }, shape) => ({ fields, files: byShape[shape].map(({ reader }) => reader.name) })),
  );

  const names = parts.map(({ reader }) => reader.name);
  // Some writers keep a partition's column in the files too, and then that is the one to trust.
  const partitions = partitionsOf(names).filter(
    ({ field }) => !schemas.every((schema) => has(schema.fields, field.name)),
  );
  if (options.fileColumn)
    partitions.push(textPartition(fileColumnName([...stored, ...partitions.map(({ field }) => field)]), names));
  const fields = withPartitions(name, stored, partitions);
  const schema = makeSchema(fields, sharedMetadata(schemas));
  const shapes = schemas.map((each) => ({ fields: each.fields, mappings: mapFields(fields, each.fields) }));
  const positions = partitions.map(({ field }) => fields.findIndex(({ name }) => name === field.name));
  const files = parts.map((part, index) => {
    const values = partitions.map(({ field, values }, i) => [positions[i], { field, value: values[index] }] as const);
    return partFile(part, shapes[part.record.shape], new Map(values), isUnshredded);
  });
  const reader = new SnapshotReader({ name, schema, files });
  const notices = [...listing.notices, ...opened.notices];
  const [format, ...otherFormats] = new Set(parts.map(({ record }) => record.format));
  return snapshotTable(reader, {
    format: otherFormats.length > 0 ? 'mixed' : format,
    counter: snapshotCounter(reader, () => saveParts(readers, opened)),
    layout: async (signal) => (await import('./layout.ts')).readLayout({ reader, parts, isUnshredded }, signal),
    reading: parts.every(({ reading }) => reading)
      ? () => mergeReports(parts.flatMap(({ reading }) => reading ?? []))
      : undefined,
    folder: () => ({
      ...folderFacts(reader, parts, notices),
      fileColumn: options.fileColumn ? fields.length - 1 : undefined,
    }),
  });
}

const has = (fields: readonly Field[], name: string): boolean => fields.some((field) => field.name === name);

function withPartitions(name: string, stored: readonly Field[], partitions: readonly Partition[]): Field[] {
  const added = partitions.map(({ field }) => field);
  try {
    const merged = mergeFields(stored, added);
    return merged.map((field, i) => (has(added, field.name) ? field : stored[i]));
  } catch (error) {
    throw located(error, name);
  }
}

/** What one file says of itself, such as its pandas index, need not hold for the others. */
function sharedMetadata([first, ...rest]: readonly Schema[]): Map<string, string> {
  return new Map(
    [...first.metadata].filter(([key, value]) => rest.every(({ metadata }) => metadata.get(key) === value)),
  );
}

/** Whether a column's Variants are stored in two ways. Merging those by name would hide fields from their readers. */
function shredDifferently(tables: readonly Table[]): boolean {
  const seen = new Map<string, string>();
  return tables.some(({ schema }) =>
    schema.fields.some((field) => {
      const key = variantsKey(field);
      if (key && !seen.has(field.name)) seen.set(field.name, key);
      return key && key !== seen.get(field.name);
    }),
  );
}

function variantsKey(field: Field): string {
  const key: string = isVariant(field) ? typeKey(field.type) : (field.type.children ?? []).map(variantsKey).join('');
  return key && `${field.name}(${key})`;
}
