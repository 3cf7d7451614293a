/** What a Variant value is: the format's primitive type ids, then the two containers. A short string is a `string`. */
export const Code = {
  null: 0,
  true: 1,
  false: 2,
  int8: 3,
  int16: 4,
  int32: 5,
  int64: 6,
  double: 7,
  decimal4: 8,
  decimal8: 9,
  decimal16: 10,
  date: 11,
  timestamp: 12,
  timestamp_ntz: 13,
  float: 14,
  binary: 15,
  string: 16,
  time: 17,
  timestamp_nanos: 18,
  timestamp_ntz_nanos: 19,
  uuid: 20,
  object: 21,
  array: 22,
} as const satisfies Record<Exclude<VariantType, 'boolean'> | 'true' | 'false', number>;

/** Times are in microseconds unless named `nanos`, and timestamps are in UTC unless named `ntz`. */
export type VariantType =
  | 'null'
  | 'boolean'
  | 'int8'
  | 'int16'
  | 'int32'
  | 'int64'
  | 'float'
  | 'double'
  | 'decimal4'
  | 'decimal8'
  | 'decimal16'
  | 'date'
  | 'time'
  | 'timestamp'
  | 'timestamp_ntz'
  | 'timestamp_nanos'
  | 'timestamp_ntz_nanos'
  | 'binary'
  | 'string'
  | 'uuid'
  | 'object'
  | 'array';

/** By code. */
export const TYPE_NAMES: readonly VariantType[] = Object.keys(Code).map((name) =>
  name === 'true' || name === 'false' ? 'boolean' : (name as VariantType),
);

/** The bytes after a primitive's first, by code. For binary and strings, these hold the length. */
export const PAYLOAD_BYTES: readonly number[] = [0, 0, 0, 1, 2, 4, 8, 8, 5, 9, 17, 4, 8, 8, 4, 4, 4, 8, 8, 8, 16];

export const isIntegerCode = (code: number): boolean => code >= Code.int8 && code <= Code.int64;
export const isDecimalCode = (code: number): boolean => code >= Code.decimal4 && code <= Code.decimal16;

/** The most digits, and the largest scale, of a decimal. */
export const MAX_DECIMAL_DIGITS = 38;

/** The narrowest decimal type that holds `digits`. */
export const decimalCode = (digits: number): number =>
  digits <= 9 ? Code.decimal4 : digits <= 18 ? Code.decimal8 : Code.decimal16;
