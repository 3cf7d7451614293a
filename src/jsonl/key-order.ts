/** A string, with the colon that makes it a key, or a brace. */
const TOKEN = /"((?:[^"\\\n]|\\.)*)"(\s*:)?|[{}]/g;

/**
 * The keys of the outermost objects in the start of a JSON text, in the order written, which a Variant does not keep.
 * It only orders keys, so it checks nothing and leaves escapes as they are.
 */
export function writtenKeys(text: string): string[] {
  const keys = new Set<string>();
  let depth = 0;
  for (const [token, key, colon] of text.matchAll(TOKEN)) {
    if (token === '{') depth++;
    else if (token === '}') depth = Math.max(0, depth - 1);
    else if (colon && depth === 1) keys.add(key);
  }
  return [...keys];
}
