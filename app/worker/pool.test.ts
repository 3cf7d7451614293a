import { expect, test } from 'vitest';
import { Pool } from './pool.ts';

const idle = () => new Promise((resolve) => setImmediate(resolve));

function poolOf(size) {
  const pool = new Pool(size);
  const running = new Map();
  function add(name, isBackground, signal = undefined) {
    return pool.run((seat) => new Promise((end) => running.set(name, { seat, end })), isBackground, signal);
  }
  async function finish(name) {
    running.get(name).end();
    running.delete(name);
    await idle();
  }
  const seats = () => Object.fromEntries([...running].map(([name, { seat }]) => [name, seat]));
  return { add, finish, seats };
}

test('tasks beyond the seats wait their turn', async () => {
  const { add, finish, seats } = poolOf(2);
  for (const name of 'abc') add(name, false);
  await idle();
  expect(seats()).toEqual({ a: 0, b: 1 });
  await finish('b');
  expect(seats()).toEqual({ a: 0, c: 1 });
});

test('what the user waits for starts at once, and holds back background work', async () => {
  const { add, finish, seats } = poolOf(2);
  for (const name of 'abc') add(name, true);
  add('urgent', false);
  await idle();
  expect(seats()).toEqual({ a: 0, b: 1, urgent: 0 });
  await finish('b');
  expect(seats()).toEqual({ a: 0, urgent: 0 });
  await finish('urgent');
  expect(seats()).toEqual({ a: 0, c: 1 });
});

test('a task that is cancelled while it waits never starts', async () => {
  const { add, finish, seats } = poolOf(1);
  const controller = new AbortController();
  add('a', false);
  const cancelled = add('b', false, controller.signal);
  add('c', false);
  controller.abort();
  await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
  await finish('a');
  expect(seats()).toEqual({ c: 0 });
});
