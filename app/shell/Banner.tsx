import { TriangleAlert, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  /** Names within backticks are set as code. */
  message: string;
  onDismiss?(): void;
  /** Buttons that help. */
  children?: ReactNode;
}

const codeOf = (part: string, key: number): ReactNode => (key % 2 === 0 ? part : <code key={key}>{part}</code>);

/** An error. */
export function Banner({ message, onDismiss, children }: Props): ReactElement {
  return (
    <div className="banner">
      <TriangleAlert size={16} />
      <p role="alert">{message.split(/`([^`]+)`/).map(codeOf)}</p>
      {children}
      {onDismiss && (
        <button type="button" className="icon-button" aria-label="Dismiss" onClick={onDismiss}>
          <X size={16} />
        </button>
      )}
    </div>
  );
}
