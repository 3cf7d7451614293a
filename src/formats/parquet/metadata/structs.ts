// The structs of parquet.thrift, with the fields that we use. The first table of each is what we cannot do without.
// https://github.com/apache/parquet-format/blob/master/src/main/thrift/parquet.thrift

import { checkFieldCount } from '../../../limits.ts';
import { binary, bool, i8, i32, i64, lazy, lazyList, list, string, struct, type ValueOf } from '../thrift/types.ts';

const Empty = struct({});
const TimeUnit = struct({}, { millis: [1, Empty], micros: [2, Empty], nanos: [3, Empty] });
const TimeType = struct({ isAdjustedToUtc: [1, bool], unit: [2, TimeUnit] });

const LogicalType = struct(
  {},
  {
    string: [1, Empty],
    map: [2, Empty],
    list: [3, Empty],
    enum: [4, Empty],
    decimal: [5, struct({ scale: [1, i32], precision: [2, i32] })],
    date: [6, Empty],
    time: [7, TimeType],
    timestamp: [8, TimeType],
    integer: [10, struct({ bitWidth: [1, i8], isSigned: [2, bool] })],
    null: [11, Empty],
    json: [12, Empty],
    bson: [13, Empty],
    uuid: [14, Empty],
    float16: [15, Empty],
    variant: [16, struct({}, { version: [1, i8] })],
    geometry: [17, struct({}, { crs: [1, string] })],
    geography: [18, struct({}, { crs: [1, string], algorithm: [2, i32] })],
  },
);
export type LogicalType = ValueOf<typeof LogicalType>;

const SchemaElement = struct(
  { name: [4, string] },
  {
    type: [1, i32],
    typeLength: [2, i32],
    repetition: [3, i32],
    numChildren: [5, i32],
    convertedType: [6, i32],
    scale: [7, i32],
    precision: [8, i32],
    fieldId: [9, i32],
    logicalType: [10, LogicalType],
  },
);
export type SchemaElement = ValueOf<typeof SchemaElement>;

export const Statistics = struct(
  {},
  {
    max: [1, binary],
    min: [2, binary],
    nullCount: [3, i64],
    distinctCount: [4, i64],
    maxValue: [5, binary],
    minValue: [6, binary],
    isMaxExact: [7, bool],
    isMinExact: [8, bool],
    nanCount: [9, i64],
  },
);

const ColumnMetaData = struct(
  { type: [1, i32], codec: [4, i32], numValues: [5, i64], compressedSize: [7, i64], dataPageOffset: [9, i64] },
  {
    encodings: [2, list(i32)],
    uncompressedSize: [6, i64],
    dictionaryPageOffset: [11, i64],
    statistics: [12, lazy(Statistics)],
    encodingStats: [13, lazy(list(struct({ pageType: [1, i32], encoding: [2, i32], count: [3, i32] })))],
    bloomFilterOffset: [14, i64],
    bloomFilterLength: [15, i32],
  },
);
export type ColumnMetaData = ValueOf<typeof ColumnMetaData>;

const ColumnChunk = struct(
  {},
  {
    filePath: [1, string],
    metaData: [3, ColumnMetaData],
    offsetIndexOffset: [4, i64],
    offsetIndexLength: [5, i32],
    columnIndexOffset: [6, i64],
    columnIndexLength: [7, i32],
  },
);
export type ColumnChunk = ValueOf<typeof ColumnChunk>;

export const SortingColumn = struct({}, { column: [1, i32], isDescending: [2, bool], areNullsFirst: [3, bool] });
export type SortingColumn = Required<ValueOf<typeof SortingColumn>>;

const RowGroup = struct(
  { columns: [1, lazyList(ColumnChunk)], numRows: [3, i64] },
  { sorting: [4, list(SortingColumn)] },
);
export type RowGroup = ValueOf<typeof RowGroup>;

export const FileMetaData = struct(
  // The first element is the root, not a field.
  { schema: [2, { ...list(SchemaElement), checkLength: (length: number) => checkFieldCount(length - 1) }] },
  {
    rowGroups: [4, list(RowGroup)],
    keyValues: [5, list(struct({ key: [1, string] }, { value: [2, string] }))],
    createdBy: [6, string],
    columnOrders: [7, list(struct({}, { typeDefined: [1, Empty], ieee754Total: [2, Empty] }))],
    encryptionAlgorithm: [8, Empty],
  },
);
export type FileMetaData = ValueOf<typeof FileMetaData>;

export const PageHeader = struct(
  { type: [1, i32], uncompressedSize: [2, i32], compressedSize: [3, i32] },
  {
    crc: [4, i32],
    data: [
      5,
      struct(
        { numValues: [1, i32], encoding: [2, i32] },
        { definitionEncoding: [3, i32], repetitionEncoding: [4, i32] },
      ),
    ],
    dictionary: [7, struct({ numValues: [1, i32], encoding: [2, i32] })],
    dataV2: [
      8,
      struct(
        { numValues: [1, i32], encoding: [4, i32], definitionBytes: [5, i32], repetitionBytes: [6, i32] },
        { numNulls: [2, i32], numRows: [3, i32], isCompressed: [7, bool] },
      ),
    ],
  },
);
export type PageHeader = ValueOf<typeof PageHeader>;

export const ColumnIndex = struct(
  { nullPages: [1, list(bool)], minValues: [2, list(binary)], maxValues: [3, list(binary)] },
  { boundaryOrder: [4, i32], nullCounts: [5, list(i64)], nanCounts: [8, list(i64)] },
);
export type ColumnIndex = ValueOf<typeof ColumnIndex>;

export const BloomFilterHeader = struct({
  numBytes: [1, i32],
  algorithm: [2, struct({}, { splitBlock: [1, Empty] })],
  hash: [3, struct({}, { xxHash: [1, Empty] })],
  compression: [4, struct({}, { none: [1, Empty] })],
});

export const OffsetIndex = struct({
  pages: [1, list(struct({ offset: [1, i64], size: [2, i32], firstRow: [3, i64] }))],
});
export type OffsetIndex = ValueOf<typeof OffsetIndex>;
