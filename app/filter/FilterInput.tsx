import { ListFilter } from 'lucide-react';
import { type FormEvent, type KeyboardEvent, type ReactElement, useEffect, useMemo, useRef } from 'react';
import type { OpenFile } from '../file/store.ts';
import { focusGrid } from '../grid/navigation.ts';
import { reportFailure } from '../jobs/jobs.ts';
import { useView } from '../view/store.ts';
import { exampleFilter } from './example.ts';
import type { FaultyFilter } from './FaultBanner.tsx';
import { FieldEnd } from './FieldEnd.tsx';
import { VERBATIM } from './field-attributes.ts';
import { FILTER_ID } from './focus.ts';
import { SUGGESTIONS_ID, Suggestions, suggestionId } from './Suggestions.tsx';
import { useCompletion } from './use-completion.ts';
import { useDraft } from './use-draft.ts';

interface Props {
  file: OpenFile;
  isInvalid: boolean;
  /** A filter was refused, or its fault no longer matters. */
  onFault(fault: FaultyFilter | undefined): void;
}

export function FilterInput({ file, isInvalid, onFault }: Props): ReactElement {
  const applied = useView((view) => view.filter);
  const [draft, setDraft] = useDraft(applied);
  const input = useRef<HTMLInputElement>(null);
  const checking = useRef<AbortController>(undefined);
  const { offer, suggest, accept, close, takeKey } = useCompletion(file, input, setDraft);
  const example = useMemo(() => exampleFilter(file.fields), [file]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a filter from elsewhere replaces the one that was refused.
  useEffect(() => onFault(undefined), [applied, onFault]);

  /** A filter with a fault is not applied, so the rows stay while it is mended. */
  async function apply(filter: string): Promise<void> {
    checking.current?.abort();
    checking.current = new AbortController();
    const { signal } = checking.current;
    const { fault } = filter.trim()
      ? await file.connection.ask('query.check', { filter }, { signal })
      : { fault: undefined };
    onFault(fault && { ...fault, filter });
    if (!fault) useView.setState({ filter: filter.trim() });
    else if (input.current?.value === filter) input.current.setSelectionRange(fault.position, fault.position);
  }
  function submit(event: FormEvent): void {
    event.preventDefault();
    close();
    apply(draft).catch(reportFailure);
  }
  function clear(): void {
    setDraft('');
    void apply('');
    input.current?.focus();
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (takeKey(event)) event.preventDefault();
    else if (event.key === 'Escape') {
      setDraft(applied);
      onFault(undefined);
      focusGrid();
    }
  }

  return (
    <form className="query-field filter-field" onSubmit={submit}>
      <label htmlFor={FILTER_ID}>
        <ListFilter size={14} /> Filter
      </label>
      <div className="filter-text">
        <input
          ref={input}
          id={FILTER_ID}
          placeholder={`e.g. ${example}`}
          enterKeyHint="go"
          {...VERBATIM}
          role="combobox"
          aria-expanded={!!offer}
          aria-autocomplete="list"
          aria-controls={offer && SUGGESTIONS_ID}
          aria-activedescendant={offer && offer.active >= 0 ? suggestionId(offer.active) : undefined}
          aria-invalid={isInvalid}
          value={draft}
          onChange={({ target }) => {
            setDraft(target.value);
            suggest(false);
          }}
          onClick={() => (draft ? close() : suggest(true))}
          onBlur={close}
          onKeyDown={onKeyDown}
        />
        {offer && <Suggestions offer={offer} onPick={accept} />}
      </div>
      <FieldEnd noun="filter" draft={draft} applied={applied} onClear={clear} />
    </form>
  );
}
