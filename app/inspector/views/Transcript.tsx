import { type ReactNode, useMemo } from 'react';
import type { ContainerValue } from '../../../src/values/value.ts';
import { Brief } from './Brief.tsx';
import { type Message, messageIn } from './messages.ts';
import { Paged } from './Paged.tsx';
import { TextView } from './TextView.tsx';

const PAGE_MESSAGES = 30;
/** Smaller than a page of text on its own, as a page of messages holds many. */
const MESSAGE_PAGE_BYTES = 8192;
const ASKING_ROLES = ['user', 'human'];

export function Transcript({ value }: { value: ContainerValue }): ReactNode {
  return (
    <Paged of={value} label="Messages" length={value.length} pageLength={PAGE_MESSAGES}>
      {(start, end) => (
        <ol className="inspector-transcript">
          {Array.from({ length: end - start }, (_, at) => start + at).map((index) => (
            <Turn key={index} list={value} index={index} />
          ))}
        </ol>
      )}
    </Paged>
  );
}

function Turn({ list, index }: { list: ContainerValue; index: number }): ReactNode {
  const { role, parts, extras } = useMemo((): Message => {
    const item = list.item(index);
    return messageIn(item) ?? { role: '', parts: [item], extras: [] };
  }, [list, index]);
  return (
    <li data-asks={ASKING_ROLES.includes(role.toLowerCase()) || undefined}>
      {role && <h3>{role}</h3>}
      {[...parts.entries()].map(([place, part]) =>
        part.kind === 'text' && part.bytes.length > 0 ? (
          <TextView key={place} bytes={part.bytes} pageBytes={MESSAGE_PAGE_BYTES} inline />
        ) : (
          <Brief key={place} value={part} />
        ),
      )}
      {extras.map(([name, extra]) => (
        <div key={name} className="inspector-extra">
          <span className="inspector-facts">{name}</span>
          <Brief value={extra} />
        </div>
      ))}
    </li>
  );
}
