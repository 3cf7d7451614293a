import type { Field, Schema } from 'apache-arrow';
import { firstPassing, type Range, rangesWithin } from '../io/ranges.ts';
import type { Progress, Table } from '../table/table.ts';
import { type Mapping, MISSING, mapFields } from './mapping.ts';
import type { Part } from './part.ts';
import type { Partition } from './partitions.ts';
import { mapPooled } from './pool.ts';

export interface Union {
  readonly schema: Schema;
  readonly parts: readonly Part[];
  readonly partitions: readonly Partition[];
  /** Each schema that the files have, after `view`. */
  readonly shapes: readonly (readonly Field[])[];
  /** Set where files are read with their Variants put back together. */
  readonly view?: (table: Table) => Promise<Table>;
}

/** A file in its place. */
export interface Member {
  readonly part: Part;
  /** Its position among the parts. */
  readonly index: number;
  readonly rows: Range;
  readonly fields: readonly Field[];
  /** One for each united column. */
  readonly mappings: readonly Mapping[];
}

/** The files of one table, and where their rows and columns go. */
export class Folder {
  readonly union: Union;
  readonly #mappings: readonly Mapping[][];
  readonly #partitions: Map<string, Partition>;
  /** Those that are counted, up to the first that is not. */
  readonly #settled: Member[] = [];

  constructor(union: Union) {
    this.union = union;
    this.#mappings = union.shapes.map((fields) => mapFields(union.schema.fields, fields));
    this.#partitions = new Map(union.partitions.map((partition) => [partition.field.name, partition]));
  }

  /** No file after one that is still being counted has a place yet. */
  get members(): readonly Member[] {
    const { parts, shapes } = this.union;
    const settled = this.#settled;
    for (let index = settled.length; index < parts.length; index++) {
      const { shape, numRows, isCounted } = parts[index].record;
      const start = settled.at(-1)?.rows.end ?? 0;
      const rows = { start, end: start + numRows };
      const member = { part: parts[index], index, rows, fields: shapes[shape], mappings: this.#mappings[shape] };
      if (!isCounted) return [...settled, member];
      settled.push(member);
    }
    return settled;
  }

  get isCounted(): boolean {
    return this.members === this.#settled;
  }

  /** The partition that gives a file's values of a column, if the file itself does not. */
  partitionOf({ mappings }: Member, column: number): Partition | undefined {
    return mappings[column].source === MISSING
      ? this.#partitions.get(this.union.schema.fields[column].name)
      : undefined;
  }

  /** The files that hold some of `rows`, each with its share counted from its own start. */
  membersWith(rows: readonly Range[]): [Member, Range[]][] {
    const { members } = this;
    const found: [Member, Range[]][] = [];
    let next = 0;
    for (const { start, end } of rows) {
      next = Math.max(
        next,
        firstPassing(members.length, (i) => members[i].rows.end > start),
      );
      for (; next < members.length && members[next].rows.start < end; next++) {
        const share = rangesWithin(rows, members[next].rows);
        if (share.length > 0) found.push([members[next], share]);
      }
    }
    return found;
  }

  /** Progress is in bytes. */
  async count(signal?: AbortSignal, onProgress?: (progress: Progress) => void): Promise<void> {
    const parts = this.union.parts.filter(({ record }) => !record.isCounted);
    const total = parts.reduce((sum, { reader }) => sum + reader.size, 0);
    let done = 0;
    await mapPooled(parts, signal, async (part) => {
      let reported = 0;
      const report = (share: number): void => {
        const bytes = Math.floor(share * part.reader.size);
        done += bytes - reported;
        reported = bytes;
        onProgress?.({ done, total });
      };
      await part.count(signal, (progress) => report(progress.done / (progress.total || 1)));
      report(1);
    });
  }
}
