import type { Field, Schema } from 'apache-arrow';
import { makeSchema } from '../arrow/batch.ts';
import { DataError, located } from '../errors.ts';
import type { Table, TableOptions } from '../table/table.ts';
import { isVariant } from '../variant/field.ts';
import { uniteShapes } from './choices.ts';
import { factsOf } from './facts.ts';
import { Folder } from './folder.ts';
import type { Listing } from './names.ts';
import type { Openers, Part } from './part.ts';
import { type Partition, partitionsOf, textPartition } from './partitions.ts';
import { mapPooled } from './pool.ts';
import { scanFolder } from './scan.ts';
import { saveSurvey, survey } from './survey.ts';
import { typeKey } from './type-key.ts';
import { uniteFields } from './unite.ts';
import { zonesOf } from './zones.ts';

export async function uniteFiles(listing: Listing, openers: Openers, options: TableOptions): Promise<Table> {
  const { name, readers } = listing;
  const { signal } = options;
  const log = listing.notices.find(({ kind }) => kind === 'table log');
  if (log && !options.allowBadFiles) throw new DataError('unsupported', log.message);
  const surveyed = await survey(readers, openers, options);
  const { parts } = surveyed;
  if (parts.length === 0) {
    const fault = surveyed.notices.find(({ kind }) => kind === 'unreadable');
    if (fault) throw new DataError('corrupt', fault.message);
    throw new DataError('not-recognized', `${name}: there is no Parquet, Lance, Arrow or JSON Lines file here.`);
  }

  const byShape: Part[][] = [];
  for (const part of parts) {
    byShape[part.record.shape] ??= [];
    byShape[part.record.shape].push(part);
  }
  const samples = await mapPooled(byShape, signal, ([first]) => first.open(signal));
  const view = shredDifferently(samples) ? openers.unshredded : undefined;
  const schemas = await Promise.all(samples.map(async (table) => (view ? await view(table) : table).schema));
  const stored = uniteShapes(
    name,
    schemas.map(({ fields }, shape) => ({ fields, files: byShape[shape].map(({ reader }) => reader.name) })),
  );

  const names = parts.map(({ reader }) => reader.name);
  // Some writers keep a partition's column in the files too, and then that is the one to trust.
  const partitions = partitionsOf(names).filter(
    ({ field }) => !schemas.every((schema) => has(schema.fields, field.name)),
  );
  if (options.fileColumn) partitions.push(fileColumn(names, [...stored, ...partitions.map(({ field }) => field)]));
  const fields = withPartitions(name, stored, partitions);
  const schema = makeSchema(fields, sharedMetadata(schemas));
  const shapes = schemas.map((each) => each.fields);
  const folder = new Folder({ schema, parts, partitions, view, shapes });
  const notices = [...listing.notices, ...surveyed.notices];
  return {
    name,
    schema,
    get numRows() {
      return folder.members.at(-1)?.rows.end ?? 0;
    },
    counter: {
      get isDone() {
        return folder.isCounted;
      },
      count: ({ signal, onProgress }) => folder.count(signal, onProgress),
      save: () => saveSurvey(readers, surveyed),
    },
    size: parts.reduce((sum, { reader }) => sum + reader.size, 0),
    read: (request) => scanFolder(folder, request),
    boundaries: () =>
      folder.members.flatMap(({ part, rows }) =>
        part.record.boundaries.map((row) => rows.start + row).filter((row) => row < rows.end),
      ),
    zones: (request) => zonesOf(folder, request),
    layout: async (signal) => (await import('./layout.ts')).layoutOf(folder, signal),
    folder: () => ({ ...factsOf(folder, notices), fileColumn: options.fileColumn ? fields.length - 1 : undefined }),
  };
}

const has = (fields: readonly Field[], name: string): boolean => fields.some((field) => field.name === name);

function fileColumn(names: readonly string[], taken: readonly Field[]): Partition {
  let name = '_file';
  while (has(taken, name)) name = `_${name}`;
  return textPartition(name, names);
}

function withPartitions(name: string, stored: readonly Field[], partitions: readonly Partition[]): Field[] {
  const added = partitions.map(({ field }) => field);
  try {
    const united = uniteFields(stored, added);
    return united.map((field, i) => (has(added, field.name) ? field : stored[i]));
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

/** Whether a column's Variants are stored in two ways. Uniting those by name would hide fields from their readers. */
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
