/** The `Value` of plain JavaScript data, for tests that need no Arrow. */
export function plainValue(data) {
  if (data === null) return { kind: 'null', type: 'null' };
  if (typeof data === 'string') return { kind: 'text', type: 'string', bytes: new TextEncoder().encode(data) };
  if (data instanceof Uint8Array) return { kind: 'bytes', type: 'binary', bytes: data };
  if (typeof data !== 'object') return { kind: typeof data, type: typeof data, text: String(data) };
  const kind = Array.isArray(data) ? 'list' : 'struct';
  const entries = Object.entries(data);
  return {
    kind,
    type: kind,
    length: entries.length,
    key: (at) => entries[at][0],
    item: (at) => plainValue(entries[at][1]),
  };
}
