import type { ReactNode } from 'react';
import { characterStart, decodeText } from '../../../src/values/bytes-text.ts';
import { MarkedText } from './MarkedText.tsx';
import { Paged } from './Paged.tsx';

const PAGE_BYTES = 32_768;
const strictDecoder = new TextDecoder('utf-8', { fatal: true });

function isUtf8(bytes: Uint8Array): boolean {
  try {
    strictDecoder.decode(bytes);
    return true;
  } catch {
    return false;
  }
}

interface TextViewProps {
  bytes: Uint8Array;
  pageBytes?: number;
  inline?: boolean;
}

/** Wrapped text. Only the page that is shown is decoded. */
export function TextView({ bytes, pageBytes = PAGE_BYTES, inline }: TextViewProps): ReactNode {
  return (
    <Paged of={bytes} label="Text" length={bytes.length} pageLength={pageBytes} inline={inline}>
      {(start, end) => {
        const page = bytes.subarray(characterStart(bytes, start), characterStart(bytes, end));
        return (
          <>
            {!isUtf8(page) && <p className="inspector-note">Bytes that are not UTF-8 are shown as �.</p>}
            <p className="inspector-text">
              <MarkedText text={decodeText(page)} isStart={start === 0} isEnd={end === bytes.length} />
            </p>
          </>
        );
      }}
    </Paged>
  );
}
