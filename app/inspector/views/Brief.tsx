import type { ReactNode } from 'react';
import { preview } from '../../../src/values/preview.ts';
import type { Value } from '../../../src/values/value.ts';
import { MarkedText } from './MarkedText.tsx';

const BRIEF_CHARS = 200;

/** A scalar whole, or the start of a longer value. */
export function Brief({ value }: { value: Value }): ReactNode {
  if ('bytes' in value && value.bytes.length === 0) {
    return <p className="inspector-absent">{value.kind === 'text' ? 'empty string' : 'no bytes'}</p>;
  }
  const text = 'text' in value ? value.text : preview(value, BRIEF_CHARS);
  return (
    <p className="inspector-brief" data-kind={value.kind}>
      {value.kind === 'text' ? <MarkedText text={text} isStart isEnd /> : text}
    </p>
  );
}
