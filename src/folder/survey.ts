import { DataError } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';
import type { Notice } from '../table/files.ts';
import type { Table, TableOptions } from '../table/table.ts';
import { familyOf, isNamedAsData, notData } from './names.ts';
import { excuse, type Openers, Part, type PartRecord, recordOf } from './part.ts';
import { mapPooled } from './pool.ts';
import { fieldsKey } from './type-key.ts';

export interface Survey {
  readonly parts: readonly Part[];
  /** Of the files that are left out. */
  readonly notices: readonly Notice[];
}

interface SavedSurvey {
  /** By each file's position in the listing, since files that are given together may share a name. */
  readonly records: readonly (PartRecord | undefined)[];
  readonly notices: readonly Notice[];
}

export function saveSurvey(readers: readonly SourceReader[], { parts, notices }: Survey): SavedSurvey {
  const records = new Map(parts.map((part) => [part.reader, part.save()]));
  return { records: readers.map((reader) => records.get(reader)), notices };
}

/** Opens every file, unless another worker's survey is given as the `rowIndex`. */
export async function survey(
  readers: readonly SourceReader[],
  openers: Openers,
  options: TableOptions,
): Promise<Survey> {
  const { signal, markBadRows, onProgress } = options;
  const saved = options.rowIndex as SavedSurvey | undefined;
  if (saved) {
    const parts = readers.flatMap((reader, i) => {
      const record = saved.records[i];
      return record ? [new Part(reader, record, openers, options)] : [];
    });
    return { parts, notices: saved.notices };
  }

  let done = 0;
  const outcomes = await mapPooled(readers, signal, async (reader): Promise<Table | DataError> => {
    try {
      return await openers.openFile(reader, { signal, markBadRows });
    } catch (error) {
      if (error instanceof DataError && error.code !== 'io') return error;
      throw error;
    } finally {
      onProgress?.({ done: ++done, total: readers.length });
    }
  });

  // Hive's parts have no extension, so a file is also taken for a part if it is named like one that opens.
  const families = new Set(readers.flatMap(({ name }, i) => (outcomes[i] instanceof DataError ? [] : familyOf(name))));
  const shapes = new Map<string, number>();
  const parts: Part[] = [];
  const notices: Notice[] = [];
  for (const [i, outcome] of outcomes.entries()) {
    const { name } = readers[i];
    if (outcome instanceof DataError) {
      const isPart = outcome.code !== 'not-recognized' || isNamedAsData(name) || families.has(familyOf(name));
      notices.push(isPart ? excuse(outcome, name, options) : notData(name));
      continue;
    }
    const key = fieldsKey(outcome.schema.fields);
    const shape = shapes.get(key) ?? shapes.size;
    shapes.set(key, shape);
    parts.push(new Part(readers[i], recordOf(outcome, shape), openers, options, outcome));
  }
  return { parts, notices };
}
