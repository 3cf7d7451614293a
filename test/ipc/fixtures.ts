import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

const FOLDER = new URL('../fixtures/ipc/', import.meta.url);

export const ipcFixture = (name) => readFileSync(new URL(name, FOLDER));

/** The files named GROUP-HOW, each with the printed columns of GROUP.json.gz. */
export const IPC_FIXTURES = readdirSync(FOLDER)
  .filter((name) => name.includes('-'))
  .map((name) => ({
    name,
    bytes: ipcFixture(name),
    expected: JSON.parse(gunzipSync(ipcFixture(`${name.split('-')[0]}.json.gz`))),
  }));
