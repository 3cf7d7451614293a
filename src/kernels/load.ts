import { ioError } from '../errors.ts';
import { sharedLoad } from '../io/shared-load.ts';
import { type HeapExports, Wasm } from './wasm.ts';

export const notLoaded = (options?: ErrorOptions): Error =>
  ioError('part of Marquetry could not be loaded', 'Check the connection and try again.', options);

/** Reads a file that ships with the library, in Node or in a browser. */
export async function readAsset(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (url.protocol === 'file:') return process.getBuiltinModule('node:fs/promises').readFile(url);
  const response = await fetch(url).catch((cause) => Promise.reject(notLoaded({ cause })));
  if (!response.ok) throw notLoaded();
  return new Uint8Array(await response.arrayBuffer());
}

const instances: Wasm[] = [];

/** What this thread's modules have grown to. Wasm memory never shrinks. */
export const wasmBytes = (): number => instances.reduce((sum, { bytes }) => sum + bytes.length, 0);

/** Returns the function that starts a new instance of the module at `url`. Its memory goes back when it is dropped. */
export function wasmStarter<Exports extends HeapExports>(url: URL): () => Promise<Wasm<Exports>> {
  const compile = sharedLoad(async () => WebAssembly.compile(await readAsset(url)));
  return async () => new Wasm((await WebAssembly.instantiate(await compile())).exports as unknown as Exports);
}

/** Returns the function that gives this thread's one instance of the module at `url`. */
export function wasmLoader<Exports extends HeapExports>(url: URL): () => Promise<Wasm<Exports>> {
  const start = wasmStarter<Exports>(url);
  return sharedLoad(async () => {
    const wasm = await start();
    instances.push(wasm);
    return wasm;
  });
}
