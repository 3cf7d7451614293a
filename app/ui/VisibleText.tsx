import './visible-text.css';
import type { ReactNode } from 'react';

/** Spaces at either end, and characters that are blank or invisible, but for those that join letters and emoji. */
const UNSEEN = /(^ +| +$|(?! |\u200c|\u200d|[\u{e0020}-\u{e007f}])[\p{Cc}\p{Cf}\p{Z}])/u;

const GLYPHS: Record<string, string> = { '\n': '↵', '\t': '→', '\u00a0': '°' };

function glyphOf(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return GLYPHS[character] ?? `‹${code.toString(16).toUpperCase().padStart(4, '0')}›`;
}

function markOf(part: string, key: number): ReactNode {
  const isSpace = part.startsWith(' ');
  return (
    <span key={key} className={isSpace ? 'spaces' : 'mark'}>
      {isSpace ? part : glyphOf(part)}
    </span>
  );
}

/** Text in which what cannot be seen is marked, so that different values never look alike. */
export function VisibleText({ text }: { text: string }): ReactNode {
  if (text === '') return <span className="blank" role="img" aria-label="empty string" />;
  const parts = text.split(UNSEEN);
  return parts.length === 1 ? text : parts.map((part, index) => (index % 2 === 0 ? part : markOf(part, index)));
}
