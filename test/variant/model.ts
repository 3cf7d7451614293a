// Variants as plain trees, with an encoder and a decoder that share no code with the library.
// A tree is {type, value}: a bigint, text, hex, [unscaled, scale], a list of trees, or a Map of them.

const TYPES = `null true false int8 int16 int32 int64 double decimal4 decimal8 decimal16 date timestamp timestamp_ntz
  float binary string time timestamp_nanos timestamp_ntz_nanos uuid`.split(/\s+/);
export const WIDTHS = {
  int8: 1,
  int16: 2,
  int32: 4,
  int64: 8,
  date: 4,
  time: 8,
  timestamp: 8,
  timestamp_ntz: 8,
  timestamp_nanos: 8,
  timestamp_ntz_nanos: 8,
};
const DECIMAL_WIDTHS = { decimal4: 4, decimal8: 8, decimal16: 16 };

const little = (value, width) =>
  Array.from({ length: width }, (_, i) => Number((BigInt(value) >> BigInt(8 * i)) & 255n));
const signed = (bytes) => BigInt.asIntN(bytes.length * 8, BigInt(`0x${Buffer.from(bytes).reverse().toString('hex')}`));
const byBytes = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
const offsetsOf = (parts) => {
  let end = 0;
  return [0, ...parts.map((part) => (end += part.length))];
};

function keysIn({ type, value }) {
  if (type === 'array') return value.flatMap(keysIn);
  return type === 'object' ? [...value].flatMap(([key, item]) => [key, ...keysIn(item)]) : [];
}

/** With `likeDuckDB`, keys are repeated, unsorted and flagged as sorted. All widths are wider than they need be. */
export function encode(tree, likeDuckDB = false) {
  const keys = likeDuckDB ? keysIn(tree) : [...new Set(keysIn(tree))].sort(byBytes);
  const names = keys.map((key) => [...Buffer.from(key)]);
  const metadata = [0x91, ...[keys.length, ...offsetsOf(names)].flatMap((n) => little(n, 3)), ...names.flat()];

  function write({ type, value }) {
    if (type === 'object' || type === 'array') {
      const entries = [...value.entries()];
      if (type === 'object' && !likeDuckDB) entries.sort(([a], [b]) => byBytes(a, b));
      const parts = entries.map(([, item]) => write(item));
      const ids = type === 'object' ? entries.flatMap(([key]) => little(keys.lastIndexOf(key), 2)) : [];
      const offsets = offsetsOf(parts).flatMap((n) => little(n, 3));
      return [type === 'object' ? 0x5a : 0x1b, ...little(parts.length, 4), ...ids, ...offsets, ...parts.flat()];
    }
    const header = TYPES.indexOf(type === 'boolean' ? String(value) : type) << 2;
    if (type in WIDTHS) return [header, ...little(value, WIDTHS[type])];
    if (type in DECIMAL_WIDTHS) return [header, value[1], ...little(value[0], DECIMAL_WIDTHS[type])];
    if (type === 'double') return [header, ...new Uint8Array(Float64Array.of(value).buffer)];
    if (type === 'float') return [header, ...new Uint8Array(Float32Array.of(value).buffer)];
    if (type === 'null' || type === 'boolean') return [header];
    const bytes = Buffer.from(value, type === 'string' ? 'utf8' : 'hex');
    if (type === 'string' && bytes.length < 9) return [(bytes.length << 2) | 1, ...bytes];
    return [header, ...(type === 'uuid' ? [] : little(bytes.length, 4)), ...bytes];
  }
  return { metadata: Uint8Array.from(metadata), value: Uint8Array.from(write(tree)) };
}

export function decode(variant) {
  const [metadata, bytes] = [Buffer.from(variant.metadata), Buffer.from(variant.value)];
  const keyWidth = (metadata[0] >> 6) + 1;
  const keyStart = (id) =>
    1 + keyWidth * (metadata.readUIntLE(1, keyWidth) + 2) + metadata.readUIntLE(1 + keyWidth * (id + 1), keyWidth);

  function container(at, isObject, flags) {
    const [width, idWidth] = [(flags & 3) + 1, isObject ? ((flags >> 2) & 3) + 1 : 0];
    const countWidth = flags & (isObject ? 16 : 4) ? 4 : 1;
    const count = bytes.readUIntLE(at, countWidth);
    const offsets = at + countWidth + count * idWidth;
    const items = Array.from({ length: count }, (_, i) =>
      read(offsets + (count + 1) * width + bytes.readUIntLE(offsets + i * width, width)),
    );
    if (!isObject) return { type: 'array', value: items };
    const ids = items.map((_, i) => bytes.readUIntLE(at + countWidth + i * idWidth, idWidth));
    return {
      type: 'object',
      value: new Map(ids.map((id, i) => [metadata.toString('utf8', keyStart(id), keyStart(id + 1)), items[i]])),
    };
  }

  function read(start) {
    const [basic, flags, at] = [bytes[start] & 3, bytes[start] >> 2, start + 1];
    if (basic === 1) return { type: 'string', value: bytes.toString('utf8', at, at + flags) };
    if (basic > 1) return container(at, basic === 2, flags);
    const type = TYPES[flags];
    if (flags < 3) return flags ? { type: 'boolean', value: flags === 1 } : { type, value: null };
    if (type in WIDTHS) return { type, value: signed(bytes.subarray(at, at + WIDTHS[type])) };
    if (type in DECIMAL_WIDTHS)
      return { type, value: [signed(bytes.subarray(at + 1, at + 1 + DECIMAL_WIDTHS[type])), bytes[at]] };
    if (type === 'double') return { type, value: bytes.readDoubleLE(at) };
    if (type === 'float') return { type, value: bytes.readFloatLE(at) };
    if (type === 'uuid') return { type, value: bytes.toString('hex', at, at + 16) };
    return { type, value: bytes.toString(type === 'string' ? 'utf8' : 'hex', at + 4, at + 4 + bytes.readUInt32LE(at)) };
  }
  return read(0);
}

/** The tree without the widths of its integers and decimals. */
export function widthless(tree) {
  if (!tree) return tree;
  const { type, value } = tree;
  if (type === 'array') return { type, value: value.map(widthless) };
  if (type === 'object') return { type, value: new Map([...value].map(([key, item]) => [key, widthless(item)])) };
  return { type: type.replace(/\d+$/, ''), value };
}

export function treeAt(tree, [step, ...rest]) {
  if (!tree || step === undefined) return tree ?? null;
  if (typeof step === 'number') return treeAt(tree.type === 'array' ? tree.value[step] : null, rest);
  return treeAt(tree.type === 'object' ? tree.value.get(step) : null, rest);
}
