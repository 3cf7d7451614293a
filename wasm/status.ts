// What a kernel returns in place of a count when its input is bad. src/kernels/status.ts words them.

export const OK: i32 = 0;
export const ENDS_EARLY: i32 = -1;
export const MALFORMED: i32 = -2;
export const OUTPUT_FULL: i32 = -3;
export const BAD_INDEX: i32 = -4;
export const BAD_CHECKSUM: i32 = -5;
export const UNSUPPORTED: i32 = -6;
export const OUT_OF_RANGE: i32 = -7;
