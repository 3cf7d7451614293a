import type { Field } from 'apache-arrow';
import type { FileFacts, FolderFacts, Notice } from '../table/files.ts';
import { typeLabel } from '../values/type-label.ts';
import type { Folder } from './folder.ts';
import { type Mapping, MISSING } from './mapping.ts';

/** `leftOut` tells of the files that are not among the folder's parts. */
export function factsOf(folder: Folder, leftOut: readonly Notice[]): FolderFacts {
  const { schema, parts } = folder.union;
  const byShape = new Map<number, string[]>();
  const files = folder.members.map((member): FileFacts => {
    const { part, rows, fields, mappings } = member;
    const { shape, writer } = part.record;
    const differences =
      byShape.get(shape) ??
      schema.fields.flatMap((field, i) =>
        folder.partitionOf(member, i) ? [] : differencesOf(field, field.name, mappings[i], fields),
      );
    byShape.set(shape, differences);
    return { name: part.reader.name, rows, bytes: part.reader.size, writer, differences };
  });
  const notices = parts.flatMap(({ reader: { name }, record }): Notice[] => {
    if (record.notice) return [record.notice];
    const isEmpty = record.isCounted && record.numRows === 0;
    return isEmpty ? [{ kind: 'no rows', file: name, message: `${name} has no rows.` }] : [];
  });
  return { files, notices: [...leftOut, ...notices] };
}

function differencesOf(united: Field, path: string, { source, children }: Mapping, stored: readonly Field[]): string[] {
  if (source === MISSING) return typeLabel(united) === 'null' ? [] : [`lacks \`${path}\``];
  const own = stored[source];
  const within = children.flatMap((child, i) => {
    const field = united.type.children[i];
    return differencesOf(field, `${path}.${field.name}`, child, own.type.children);
  });
  if (within.length > 0 || typeLabel(own) === typeLabel(united)) return within;
  return [`has \`${path}\` as ${typeLabel(own)}, read as ${typeLabel(united)}`];
}
