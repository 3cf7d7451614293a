// The structs of parquet.thrift for which a writer owes more fields than the reader looks at.

import { FileMetaData, SortingColumn } from '../metadata/structs.ts';
import { binary, bool, i32, i64, list, string, struct, type ThriftType, type ValueOf } from '../thrift/types.ts';

const Statistics = struct(
  { nullCount: [3, i64] },
  { max: [5, binary], min: [6, binary], isMaxExact: [7, bool], isMinExact: [8, bool], nanCount: [9, i64] },
);
export type Statistics = ValueOf<typeof Statistics>;

const ChunkDetails = struct(
  {
    type: [1, i32],
    encodings: [2, list(i32)],
    path: [3, list(string)],
    codec: [4, i32],
    numValues: [5, i64],
    uncompressedSize: [6, i64],
    compressedSize: [7, i64],
    dataPageOffset: [9, i64],
    statistics: [12, Statistics],
    encodingStats: [13, list(struct({ pageType: [1, i32], encoding: [2, i32], count: [3, i32] }))],
  },
  { dictionaryPageOffset: [11, i64] },
);
export type ChunkDetails = ValueOf<typeof ChunkDetails>;

const ChunkEntry = struct(
  { fileOffset: [2, i64], details: [3, ChunkDetails] },
  {
    offsetIndexOffset: [4, i64],
    offsetIndexLength: [5, i32],
    columnIndexOffset: [6, i64],
    columnIndexLength: [7, i32],
  },
);
export type ChunkEntry = ValueOf<typeof ChunkEntry>;

const GroupEntry = struct(
  {
    columns: [1, list(ChunkEntry)],
    uncompressedSize: [2, i64],
    numRows: [3, i64],
    fileOffset: [5, i64],
    compressedSize: [6, i64],
  },
  { sorting: [4, list(SortingColumn)] },
);
export type GroupEntry = ValueOf<typeof GroupEntry>;

const Contents = struct({ version: [1, i32], numRows: [3, i64], rowGroups: [4, list(GroupEntry)] });

export const Footer: ThriftType<Omit<FileMetaData, 'rowGroups'> & ValueOf<typeof Contents>> = {
  kind: 'struct',
  wire: FileMetaData.wire,
  fields: Object.assign([], FileMetaData.fields, Contents.fields),
};

export const BoundaryOrder = { unordered: 0, ascending: 1, descending: 2 } as const;
