// Walks the headers of a Zstandard frame, to show which parts of the format a fixture reaches.

const BLOCKS = ['raw block', 'run block', 'compressed block'];
const LITERALS = ['raw literals', 'run of literals', 'new tree', 'reused tree'];
const FIELDS = ['literal lengths', 'offsets', 'match lengths'];
const TABLES = ['predefined', 'constant', 'described', 'reused'];
const DETAILS = ['one stream', 'four streams', 'coded weights', 'plain weights', 'no sequences'];

export const ALL_MODES = [
  ...BLOCKS,
  ...LITERALS,
  ...DETAILS,
  ...FIELDS.flatMap((field) => TABLES.map((table) => `${table} ${field}`)),
];

function literalModes(block: Buffer): { modes: string[]; size: number } {
  const kind = block[0] & 3;
  const format = (block[0] >> 2) & 3;
  const modes = [LITERALS[kind]];
  if (kind < 2) {
    const header = [1, 2, 1, 3][format];
    return { modes, size: header + (kind === 1 ? 1 : block.readUIntLE(0, header) >> (header === 1 ? 3 : 4)) };
  }
  const header = [3, 3, 4, 5][format];
  modes.push(format === 0 ? 'one stream' : 'four streams');
  if (kind === 2) modes.push(block[header] < 128 ? 'coded weights' : 'plain weights');
  return { modes, size: header + Math.floor(block.readUIntLE(0, header) / 2 ** (header * 4 + 2)) };
}

function blockModes(block: Buffer): string[] {
  const { modes, size } = literalModes(block);
  if (block[size] === 0) return [...modes, 'no sequences'];
  const tables = block[size + (block[size] < 128 ? 1 : block[size] < 255 ? 2 : 3)];
  return [...modes, ...FIELDS.map((field, index) => `${TABLES[(tables >> (6 - 2 * index)) & 3]} ${field}`)];
}

export function modesOf(frame: Buffer): string[] {
  const singleSegment = (frame[4] >> 5) & 1;
  const modes: string[] = [];
  let at = 6 - singleSegment + [singleSegment, 2, 4, 8][frame[4] >> 6];
  for (let header = 0; (header & 1) === 0; ) {
    header = frame.readUIntLE(at, 3);
    const kind = (header >> 1) & 3;
    modes.push(BLOCKS[kind], ...(kind === 2 ? blockModes(frame.subarray(at + 3)) : []));
    at += 3 + (kind === 1 ? 1 : header >> 3);
  }
  return modes;
}
