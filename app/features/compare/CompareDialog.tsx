import './compare.css';
import { ArrowUpDown } from 'lucide-react';
import { type FormEvent, type ReactElement, useEffect, useState } from 'react';
import type { Both } from '../../../src/compute/compare/types.ts';
import { splitList } from '../../../src/compute/language/names.ts';
import { isCancel, messageOf } from '../../../src/errors.ts';
import type { OpenOptions } from '../../tab/open.ts';
import type { Source } from '../../tab/source.ts';
import type { Tab } from '../../tab/tab.ts';
import { Banner } from '../../ui/Banner.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { VERBATIM } from '../filter/field-attributes.ts';
import { compareSides, startComparison, suggestKeys } from './run.ts';
import { prepareSide, type Side } from './sides.ts';
import { useChoices } from './use-choices.ts';

interface Props {
  tabs: readonly Tab[];
  active: Tab;
  prefersVersions: boolean;
  onPickFile(): void;
  onOpen(source: Source, options: OpenOptions): void;
  onClose(): void;
}

function Field({
  label,
  value,
  placeholder,
  onChange,
}: {
  label: string;
  value: string;
  placeholder: string;
  onChange(text: string): void;
}): ReactElement {
  return (
    <label>
      <span>{label}</span>
      <input
        className="input"
        placeholder={placeholder}
        {...VERBATIM}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}

function KeyAdvice({ keys, onPick }: { keys?: readonly string[][]; onPick(key: string): void }): ReactElement {
  if (!keys) return <>Looking for a column that identifies every row…</>;
  if (keys.length === 0)
    return <>No column was found that is unique in both. With no key, rows are only added or removed.</>;
  return (
    <>
      Unique in both:
      {keys.map((key) => (
        <button key={`${key}`} type="button" className="link-button" onClick={() => onPick(key.join(', '))}>
          {key.join(' and ')}
        </button>
      ))}
    </>
  );
}

export function CompareDialog({ tabs, active, prefersVersions, onPickFile, onOpen, onClose }: Props): ReactElement {
  const [start] = useState(active);
  const { options, chosen, choose } = useChoices(tabs, start, prefersVersions);
  const [before, after] = chosen;
  const sides = useAnswer(
    async (signal): Promise<Both<Side> | undefined> =>
      before && after && before !== after
        ? [await prepareSide(before, signal), await prepareSide(after, signal)]
        : undefined,
    [before, after],
  );
  const keys = useAnswer(
    async (signal) => sides.value && suggestKeys(start.host, sides.value, signal),
    [start, sides.value],
  );
  const [typedKey, setKey] = useState<string>();
  const [ignored, setIgnored] = useState('');
  const [tolerance, setTolerance] = useState('');
  const [run, setRun] = useState<{ controller?: AbortController; share?: number; error?: string }>({});
  const { controller } = run;
  useEffect(() => () => controller?.abort(), [controller]);
  const key = typedKey ?? keys.value?.[0]?.join(', ') ?? '';
  const isReady = !!sides.value && (typedKey !== undefined || !keys.isPending);

  async function compare(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (!sides.value || controller) return;
    if (!(Number(tolerance) >= 0)) return setRun({ error: 'The tolerance must be a number, 0 or more, such as 1e-9.' });
    const own = new AbortController();
    const report = (share: number): void => setRun((now) => (now.controller === own ? { ...now, share } : now));
    setRun({ controller: own });
    try {
      const rules = { key: splitList(key), ignore: splitList(ignored), tolerance: Number(tolerance) };
      onOpen(await compareSides(start.host, sides.value, rules, { signal: own.signal, report }), {
        restore: startComparison,
      });
      onClose();
    } catch (error) {
      setRun(isCancel(error) ? {} : { error: messageOf(error) });
    }
  }

  const error = run.error ?? sides.error ?? keys.error;
  return (
    <Dialog title="Compare" shape="from-top" onClose={onClose}>
      <form className="compare-form" onSubmit={compare}>
        <fieldset disabled={!!controller}>
          <div className="compare-sides">
            {['Old', 'New'].map((label, side) => (
              <label key={label}>
                <span>{label}</span>
                <select
                  className="input"
                  value={chosen[side]?.id ?? ''}
                  onChange={({ target: { value } }) => choose(side === 0 ? [value, after?.id] : [before?.id, value])}
                >
                  {!chosen[side] && <option value="">Drop a file here, or choose one</option>}
                  {options.map((option) => (
                    <option key={option.id} value={option.id}>
                      {option.label}
                    </option>
                  ))}
                </select>
              </label>
            ))}
            <IconButton
              label="Swap old and new"
              title="Swap"
              icon={ArrowUpDown}
              onClick={() => choose([after?.id, before?.id])}
            />
          </div>
          <p className="compare-hint">
            Each side’s filter applies.
            <button type="button" className="link-button" onClick={onPickFile}>
              Choose a file
            </button>
          </p>
          <Field label="Match rows by" placeholder="Whole rows" value={key} onChange={setKey} />
          <p className="compare-hint">
            {sides.value ? (
              <KeyAdvice keys={keys.error ? [] : keys.value} onPick={setKey} />
            ) : (
              'One or more columns that identify a row, such as an id.'
            )}
          </p>
          <Field label="Leave out" placeholder="Columns, such as loaded_at" value={ignored} onChange={setIgnored} />
          <Field
            label="Tolerance"
            placeholder="Floats must be exactly equal"
            value={tolerance}
            onChange={setTolerance}
          />
        </fieldset>
        {error && <Banner message={error[0].toUpperCase() + error.slice(1)} />}
        <div className="dialog-actions">
          {controller && <progress className="progress" aria-label="Comparing" value={run.share} />}
          <button type="button" className="button" onClick={controller ? () => controller.abort() : onClose}>
            Cancel
          </button>
          <button type="submit" className="button primary" disabled={!isReady || !!controller}>
            Compare
          </button>
        </div>
      </form>
    </Dialog>
  );
}
