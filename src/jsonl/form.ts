/** How a text is divided into records. The order is that of wasm/json/split.ts. */
export const FORMS = ['lines', 'documents', 'array'] as const;
export type Form = (typeof FORMS)[number];

/** The most text that is looked at to tell the form. */
export const PROBE_BYTES = 2 ** 20;

/** The end of the container that starts at `start`, or -1. */
function containerEnd(text: string, start: number): number {
  let depth = 0;
  let isQuoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') isQuoted = !isQuoted;
    else if (character === '\n') isQuoted = false;
    else if (isQuoted) at += Number(character === '\\');
    else if (character === '[' || character === '{') depth++;
    else if ((character === ']' || character === '}') && --depth === 0) return at + 1;
  }
  return -1;
}

/** Tells the form from the first value. Gives undefined if more text might tell, unless `isAll`. */
export function formOf(head: string, isAll: boolean): Form | undefined {
  const start = head.search(/\S/);
  const opener = head[start];
  if (opener !== '[' && opener !== '{') return start < 0 && !isAll ? undefined : 'lines';
  const end = containerEnd(head, start);
  const isAlone = end < 0 || head.slice(end).trim() === '';
  const lineEnd = head.indexOf('\n', start);
  const isOnOneLine = lineEnd < 0 || (end >= 0 && end <= lineEnd);
  if (isAlone && !isAll) return undefined;
  if (opener === '[' && isAlone) return 'array';
  if (isOnOneLine) return 'lines';
  // A first line that never closes, with another record at the start of the next, was cut short.
  return end < 0 && /^[\r\n]+\{/.test(head.slice(lineEnd)) ? 'lines' : 'documents';
}
