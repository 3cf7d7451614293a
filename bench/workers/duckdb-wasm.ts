// Pinned to a version with Parquet built in. Later ones fetch it as an extension.

import { AsyncDuckDB, DuckDBDataProtocol, VoidLogger } from '@duckdb/duckdb-wasm';
import workerUrl from '@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url';
import wasmUrl from '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url';
import { compete, type Job } from './contender.ts';

let started: Promise<AsyncDuckDB> | undefined;

async function start(): Promise<AsyncDuckDB> {
  const database = new AsyncDuckDB(new VoidLogger(), new Worker(workerUrl));
  await database.instantiate(new URL(wasmUrl, location.href).href);
  return database;
}

function clausesOf(job: Job): string {
  if (job.kind === 'scan') return '';
  return job.kind === 'window'
    ? `limit ${job.end - job.start} offset ${job.start}`
    : `where ${job.column} = '${job.value}'`;
}

compete(async (file, job) => {
  started ??= start();
  const database = await started;
  const name = `${crypto.randomUUID()}.parquet`;
  // For all but the first rows, loading the whole file beats its own small reads.
  if (job.kind === 'window' && job.start === 0) {
    await database.registerFileHandle(name, file, DuckDBDataProtocol.BROWSER_FILEREADER, true);
  } else {
    await database.registerFileBuffer(name, new Uint8Array(await file.arrayBuffer()));
  }
  const connection = await database.connect();
  let rows = 0;
  for await (const batch of await connection.send(`from '${name}' ${clausesOf(job)}`)) rows += batch.numRows;
  await database.dropFile(name);
  return rows;
});
