// All that the page can ask of a worker. Each module is loaded when one of its tasks is first asked for.

import type { Table } from '../../src/table/table.ts';

/** What a task works with. `Event` is what it tells the page while it runs, and `Answer` what the page says to it. */
export interface TaskContext<Event extends unknown[] = never, Answer = void> {
  /** As stored: Variants keep their shredding. */
  readonly table: Table;
  readonly signal: AbortSignal;
  /** Resolves when the page has taken the event. An Arrow array or schema crosses only as a whole argument. */
  emit(...event: Event): Promise<Answer>;
}

/** Each export of these is a task: `(input, context: TaskContext) => Promise<output>`. */
export const TASKS = {
  cells: () => import('./tasks/cells.ts'),
  count: () => import('./tasks/count.ts'),
  export: () => import('./tasks/export.ts'),
  layout: () => import('./tasks/layout.ts'),
  paths: () => import('./tasks/paths.ts'),
  query: () => import('./tasks/query.ts'),
  rehearsal: () => import('./tasks/rehearsal.ts'),
  source: () => import('./tasks/source.ts'),
  stats: () => import('./tasks/stats.ts'),
};

type Modules = { [Module in keyof typeof TASKS]: Awaited<ReturnType<(typeof TASKS)[Module]>> };

/** Such as `cells.readValue`. */
export type TaskName = { [Module in keyof Modules]: `${Module}.${keyof Modules[Module] & string}` }[keyof Modules];

type TaskOf<Name> = Name extends `${infer Module extends keyof Modules}.${infer Member}`
  ? Modules[Module][Member & keyof Modules[Module]]
  : never;

type TalkOf<Context> =
  Context extends TaskContext<infer Event, infer Answer>
    ? { event: Event; answer: Answer }
    : { event: never; answer: never };

type Parts<Name> =
  TaskOf<Name> extends (input: infer Input, context: infer Context) => infer Output
    ? { input: Input; output: Awaited<Output> } & TalkOf<Context>
    : never;

export interface TaskOptions<Name extends TaskName> {
  readonly signal?: AbortSignal;
  onEvent?(...event: Parts<Name>['event']): Parts<Name>['answer'] | Promise<Parts<Name>['answer']>;
}

export type RunTask<More = unknown> = <Name extends TaskName>(
  name: Name,
  input: Parts<Name>['input'],
  options?: TaskOptions<Name> & More,
) => Promise<Parts<Name>['output']>;
