import { DataError } from '../errors.ts';
import { type HeapExports, Wasm } from './wasm.ts';

/** Reads a file that ships with the library, in Node or in a browser. */
export async function readAsset(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (url.protocol === 'file:') return process.getBuiltinModule('node:fs/promises').readFile(url);
  const advice = 'part of Marquetry could not be loaded. Check the connection and try again.';
  const response = await fetch(url).catch((cause) => Promise.reject(new DataError('io', advice, { cause })));
  if (!response.ok) throw new DataError('io', advice);
  return new Uint8Array(await response.arrayBuffer());
}

/** Makes `load` run once. A failure is not kept, so that the next call tries again. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

/** Returns the function that gives this thread's one instance of the module at `url`. */
export function wasmLoader<Exports extends HeapExports>(url: URL): () => Promise<Wasm<Exports>> {
  return once(async () => {
    const { instance } = await WebAssembly.instantiate(await readAsset(url));
    return new Wasm(instance.exports as unknown as Exports);
  });
}
