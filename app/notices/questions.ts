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

/** Resolves to whether the user agrees. */
export function askUser(question: Question): Promise<boolean> {
  return new Promise((resolve) => {
    function answer(agrees: boolean): void {
      useQuestions.setState(({ asked }) => ({ asked: asked.filter((other) => other.answer !== answer) }));
      resolve(agrees);
    }
    useQuestions.setState(({ asked }) => ({ asked: [...asked, { ...question, answer }] }));
  });
}
