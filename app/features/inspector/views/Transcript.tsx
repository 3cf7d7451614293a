import './markdown.css';
import { type ReactNode, useMemo } from 'react';
import { utf8 } from '../../../../src/io/utf8.ts';
import { jsonText } from '../../../../src/values/json.ts';
import { mediaIn } from '../../../../src/values/media.ts';
import { isUser, messageIn, type Part } from '../../../../src/values/messages.ts';
import { type ContainerValue, isContainer, type Value } from '../../../../src/values/value.ts';
import { Brief } from './Brief.tsx';
import { indentedJson } from './json-text.ts';
import { MediaView } from './MediaList.tsx';
import { indexesIn, Paged } from './Paged.tsx';
import { TextView } from './TextView.tsx';

const PAGE_MESSAGES = 30;
/** Smaller than a page of text on its own, as a page of messages holds many. */
const MESSAGE_PAGE_BYTES = 16_384;
/** A field with less text than this, such as `tool_call_id`, needs no box. */
const SHORT_BYTES = 60;

interface TranscriptProps {
  value: ContainerValue;
  /** Whether text is shown just as it is stored. */
  isRaw: boolean;
}

export function Transcript({ value, isRaw }: TranscriptProps): ReactNode {
  return (
    <Paged of={value} label="Messages" length={value.length} pageLength={PAGE_MESSAGES}>
      {(start, end) => (
        <ol className="inspector-transcript">
          {indexesIn(start, end).map((index) => (
            <Turn key={index} value={value} index={index} isRaw={isRaw} />
          ))}
        </ol>
      )}
    </Paged>
  );
}

function Turn({ value, index, isRaw }: TranscriptProps & { index: number }): ReactNode {
  const { role, parts } = useMemo(() => messageIn(value.item(index)), [value, index]);
  return (
    <li data-asks={isUser(role) || undefined}>
      {role && <h3>{role}</h3>}
      {parts.length === 0 && <p className="inspector-facts">No content</p>}
      {[...parts.entries()].map(([place, part]) => (
        <div key={place} className="inspector-part" data-aside={(part.title && part.form === 'prose') || undefined}>
          {part.title && <p className="inspector-facts">{[part.title, part.id].filter(Boolean).join(' · ')}</p>}
          <PartView {...part} isRaw={isRaw} />
        </div>
      ))}
    </li>
  );
}

/** A nested value as JSON, or the JSON in a text, with a line for each item. */
function jsonIn(value: Value, isRaw: boolean): Uint8Array | undefined {
  let text: string | undefined;
  if (isContainer(value) && !mediaIn(value)) text = jsonText(value, '  ');
  else if (value.kind === 'text' && !isRaw) text = indentedJson(value.bytes);
  return text === undefined ? undefined : utf8(text);
}

function PartView({ form, title, value, isRaw }: Part & { isRaw: boolean }): ReactNode {
  const json = useMemo(() => jsonIn(value, isRaw), [value, isRaw]);
  const bytes = json ?? (value.kind === 'text' ? value.bytes : undefined);
  if (!bytes) return <MediaView value={value} />;
  const isData = !!json || form === 'data';
  if (bytes.length === 0 || (title && isData && !json && bytes.length < SHORT_BYTES)) return <Brief value={value} />;
  const shownAs = isData ? 'code' : isRaw ? 'plain' : 'markdown';
  return <TextView bytes={bytes} form={shownAs} pageBytes={MESSAGE_PAGE_BYTES} inline />;
}
