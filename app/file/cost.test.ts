import { expect, test } from 'vitest';
import { useQuestions } from '../notices/questions.ts';
import { confirmCost } from './cost.ts';

const remoteFile = (signal) => ({
  name: 'trips.parquet',
  size: 2e9,
  source: { kind: 'urls', urls: ['https://example.org/trips.parquet'] },
  input: {},
  connection: { signal },
});

test.each([
  ['its file is closed', (signal) => confirmCost(remoteFile(signal), 'Counting the rows')],
  [
    'its work is dropped',
    (signal) => confirmCost(remoteFile(new AbortController().signal), 'Sorting', undefined, signal),
  ],
])('a question of cost is withdrawn when %s', async (_, confirm) => {
  const controller = new AbortController();
  const confirming = confirm(controller.signal);
  expect(useQuestions.getState().asked).toHaveLength(1);
  controller.abort();
  expect(useQuestions.getState().asked).toEqual([]);
  await expect(confirming).rejects.toMatchObject({ name: 'AbortError' });
});
