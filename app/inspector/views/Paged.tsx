import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Input, NumberField } from 'react-aria-components';

interface PagedProps {
  /** What is paged. Another starts at its first page. */
  of: unknown;
  label: string;
  length: number;
  pageLength: number;
  /** Whether a page grows to its full height, as part of something else that scrolls. */
  inline?: boolean;
  children(start: number, end: number): ReactNode;
}

/** One page of something that may be too long to draw, and the way to each of the others. */
export function Paged({ of, label, length, pageLength, inline, children }: PagedProps): ReactNode {
  const [chosen, setChosen] = useState<{ of: unknown; page: number }>();
  if (chosen && chosen.of !== of) setChosen(undefined);
  const page = chosen && chosen.of === of ? chosen.page : 1;
  const last = Math.ceil(length / pageLength);
  const content = children((page - 1) * pageLength, Math.min(length, page * pageLength));

  const turnTo = (page: number): void => setChosen({ of, page: Math.max(1, Math.min(page, last)) });
  // Not `disabled`, which would drop the focus on reaching an end.
  const button = (name: string, Icon: LucideIcon, target: number): ReactNode => (
    <button
      type="button"
      className="icon-button"
      aria-label={name}
      title={name}
      aria-disabled={target === page || target < 1 || target > last}
      onClick={() => turnTo(target)}
    >
      <Icon size={15} aria-hidden />
    </button>
  );

  return (
    <>
      {inline ? (
        content
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
        <section key={page} className="inspector-page" aria-label={label} tabIndex={0}>
          {content}
        </section>
      )}
      {last > 1 && (
        <div className="inspector-pager">
          {button('First page', ChevronFirst, 1)}
          {button('Previous page', ChevronLeft, page - 1)}
          <NumberField
            aria-label="Page"
            value={page}
            minValue={1}
            maxValue={last}
            step={1}
            onChange={(to) => turnTo(to || page)}
          >
            <Input className="input" />
          </NumberField>
          <span className="inspector-facts">of {last.toLocaleString('en-US')}</span>
          {button('Next page', ChevronRight, page + 1)}
          {button('Last page', ChevronLast, last)}
        </div>
      )}
    </>
  );
}
