import engineUrl from './engine.ts?worker&url';

let starter: string | undefined;

/** A worker loaded by URL escapes the page's Content-Security-Policy. One started from a blob inherits it. */
export function startWorker(): Worker {
  const script = `import ${JSON.stringify(new URL(engineUrl, location.href))};`;
  starter ??= URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  return new Worker(starter, { type: 'module' });
}
