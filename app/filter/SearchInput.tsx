import { Search } from 'lucide-react';
import { type FormEvent, type KeyboardEvent, type ReactElement, useRef } from 'react';
import { focusGrid } from '../grid/navigation.ts';
import { useShortcut } from '../shell/use-shortcut.ts';
import { useView } from '../view/store.ts';
import { FieldEnd } from './FieldEnd.tsx';
import { VERBATIM } from './field-attributes.ts';
import { useDraft } from './use-draft.ts';

export function SearchInput(): ReactElement {
  const applied = useView((view) => view.search);
  const [draft, setDraft] = useDraft(applied);
  const input = useRef<HTMLInputElement>(null);
  function focus(): void {
    input.current?.focus();
    input.current?.select();
  }
  useShortcut('f', focus);

  function apply(event: FormEvent): void {
    event.preventDefault();
    useView.setState({ search: draft });
  }
  function clear(): void {
    setDraft('');
    useView.setState({ search: '' });
    focus();
  }
  function onKeyDown({ key }: KeyboardEvent): void {
    if (key !== 'Escape') return;
    setDraft(applied);
    focusGrid();
  }

  return (
    <form className="query-field search-field" onSubmit={apply}>
      <Search size={14} />
      <input
        ref={input}
        aria-label="Search text"
        placeholder="Search text"
        enterKeyHint="search"
        {...VERBATIM}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <FieldEnd noun="search" draft={draft} applied={applied} onClear={clear} />
    </form>
  );
}
