import './share.css';
import { Check, Copy } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useTab } from '../../tab/context.ts';
import { Banner } from '../../ui/Banner.tsx';
import { writeClipboard } from '../../ui/clipboard.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { addressOf, currentLink } from './current-link.ts';
import { fingerprintOf } from './fingerprint.ts';
import type { Link } from './link.ts';
import { isSigned, warningsFor } from './warnings.ts';

function LinkToCopy({ link }: { link: Link }): ReactElement {
  const [copying, setCopying] = useState<'done' | 'refused'>();
  const address = addressOf(link);
  const copy = (): Promise<void> =>
    writeClipboard(Promise.resolve(address)).then(
      () => setCopying('done'),
      () => setCopying('refused'),
    );
  return (
    <>
      {warningsFor(link, location.href).map((message) => (
        <Banner key={message} tone="warning" message={message} />
      ))}
      <div className="share-link">
        <input
          className="input"
          aria-label="Link"
          readOnly
          value={address}
          onFocus={(event) => event.target.select()}
        />
        <button type="button" className="button primary" onClick={copy}>
          {copying === 'done' ? <Check size={15} /> : <Copy size={15} />}
          {copying === 'done' ? 'Copied' : isSigned(link) ? 'Copy anyway' : 'Copy link'}
        </button>
      </div>
      {copying === 'refused' && (
        <Banner message="The browser did not allow copying. Select the link and copy it by hand." />
      )}
    </>
  );
}

export function ShareDialog({ onClose }: { onClose(): void }): ReactElement {
  const tab = useTab();
  const made = useAnswer(async () => currentLink(tab, await fingerprintOf(tab)), [tab]);
  return (
    <Dialog title="Share this view" onClose={onClose}>
      <p>
        The link holds the filter, the sort, the columns and the selected row, and none of the data.
        {tab.source.kind === 'files' && ` Whoever opens it is asked for their own copy of ${tab.name}.`}
      </p>
      {made.value && <LinkToCopy link={made.value} />}
      {made.error && <Banner message={made.error} />}
    </Dialog>
  );
}
