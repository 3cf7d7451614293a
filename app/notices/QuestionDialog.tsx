import type { ReactElement } from 'react';
import { Dialog } from './Dialog.tsx';
import { useQuestions } from './questions.ts';

export function QuestionDialog(): ReactElement | undefined {
  const question = useQuestions(({ asked }) => asked.at(0));
  if (!question) return undefined;
  const { title, message, action, answer } = question;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      <p>{message}</p>
      <div className="dialog-actions">
        <button type="button" className="button" onClick={() => answer(false)}>
          Cancel
        </button>
        <button type="button" className="button primary" onClick={() => answer(true)}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
