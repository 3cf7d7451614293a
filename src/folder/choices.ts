// Telling one table from several.

import type { Field } from 'apache-arrow';
import { DataError } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';
import { BEFORE_CHOICES, type Choice, SeveralTablesError } from '../table/files.ts';
import { commonFolder, familyOf, isHidden, isNamedAsData, naturalOrder } from './names.ts';
import { matchByName, uniteFields } from './unite.ts';

const MANIFEST = /^(|.*\/)_versions\/[^/]+\.manifest$/;
const LABELS_IN_MESSAGE = 5;

function severalTables(name: string, reason: string, choices: readonly Choice[]): SeveralTablesError {
  const labels = choices.slice(0, LABELS_IN_MESSAGE).map(({ label }) => label);
  const rest = choices.length > labels.length ? `; and ${choices.length - labels.length} more` : '';
  return new SeveralTablesError(`${name}: ${reason}.${BEFORE_CHOICES}${labels.join('; ')}${rest}.`, choices);
}

/** The Lance dataset that the files are, if they are one. Throws if they are several, as in a LanceDB database. */
export function lanceDatasetIn(all: readonly SourceReader[]): { name: string; readers: SourceReader[] } | undefined {
  const folder = commonFolder(all.map(({ name }) => name));
  const isShown = (path: string): boolean => !isHidden(path.slice(folder.length));
  const found = [...new Set(all.flatMap(({ name }) => MANIFEST.exec(name)?.[1] ?? []))].filter(isShown);
  // A dataset keeps its branches inside itself.
  const roots = found.filter((root) => !found.some((other) => other !== root && root.startsWith(other)));
  if (roots.length === 0) return undefined;
  const datasets = roots.sort(naturalOrder).map((root) => ({
    name: root.slice(0, -1) || 'dataset',
    readers: all.filter(({ name }) => name.startsWith(root)),
  }));
  const others = all
    .map(({ name }) => name)
    .filter((name) => isNamedAsData(name) && isShown(name) && !roots.some((root) => name.startsWith(root)));
  if (datasets.length === 1 && others.length === 0) return datasets[0];
  const choices = datasets.map(({ name, readers }) => ({
    label: name.slice(folder.length),
    files: readers.map((reader) => reader.name),
  }));
  if (others.length > 0) choices.push({ label: 'The other files', files: others });
  throw severalTables(folder.slice(0, -1) || 'The files', 'there are several tables here', choices);
}

/** Files that have one schema. */
export interface Shape {
  readonly fields: readonly Field[];
  readonly files: readonly string[];
}

/** The fields of the one table that all shapes make. Throws, with the tables that they do make, if there is none. */
export function uniteShapes(name: string, shapes: readonly Shape[]): readonly Field[] {
  const tables: Shape[] = [];
  let reason: string | undefined;
  for (const shape of shapes) {
    const isJoined = tables.some((table, i) => {
      const fields = tryUniting(table, shape);
      if (typeof fields === 'string') reason ??= `${shape.files[0]} does not go with ${table.files[0]}, as ${fields}`;
      else tables[i] = { fields, files: [...table.files, ...shape.files] };
      return typeof fields !== 'string';
    });
    if (!isJoined) tables.push(shape);
  }
  if (!reason) return tables[0].fields;
  const folders = tables.map(({ files }) => commonFolder(files));
  const choices = tables.map(({ files }, i): Choice => {
    const hasOwnFolder = folders.every((other, j) => j === i || !other.startsWith(folders[i]));
    if (files.length === 1) return { label: files[0], files };
    return { label: hasOwnFolder && folders[i] ? folders[i] : `${files[0]} and ${files.length - 1} more`, files };
  });
  throw severalTables(name, reason, choices);
}

/** The united fields, or why there are none. */
function tryUniting(a: Shape, b: Shape): Field[] | string {
  const shared = matchByName(a.fields, b.fields).filter((position) => position >= 0).length;
  const fewest = Math.min(a.fields.length, b.fields.length);
  // Unrelated tables often share an `id`, while the parts of one job may share little else.
  const needed = familyOf(a.files[0]) === familyOf(b.files[0]) ? Math.min(1, fewest) : fewest / 2;
  if (shared < needed) return `they have ${shared > 0 ? 'few columns' : 'no column'} in common`;
  try {
    return uniteFields(a.fields, b.fields);
  } catch (error) {
    if (error instanceof DataError) return error.message;
    throw error;
  }
}
