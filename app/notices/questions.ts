import { create } from 'zustand';

export interface Question {
  readonly title: string;
  readonly message: string;
  /** On the button that agrees, such as "Download". */
  readonly action: string;
}

interface Asked extends Question {
  answer(agrees: boolean): void;
}

/** They are shown one at a time, the oldest first. */
export const useQuestions = create<{ readonly asked: readonly Asked[] }>(() => ({ asked: [] }));

/** Resolves to whether the user agrees. When `signal` aborts, the question is withdrawn as if they had not. */
export function askUser(question: Question, signal?: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve(false);
    const withdraw = (): void => answer(false);
    function answer(agrees: boolean): void {
      signal?.removeEventListener('abort', withdraw);
      useQuestions.setState(({ asked }) => ({ asked: asked.filter((other) => other.answer !== answer) }));
      resolve(agrees);
    }
    signal?.addEventListener('abort', withdraw);
    useQuestions.setState(({ asked }) => ({ asked: [...asked, { ...question, answer }] }));
  });
}
