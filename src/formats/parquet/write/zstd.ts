import { sharedLoad } from '../../../io/shared-load.ts';
import { notLoaded } from '../../../kernels/load.ts';

/** libzstd's own default. */
const LEVEL = 3;
const MAX_LOAD_MILLIS = 30_000;

/** Gives the function that makes a Zstandard frame of some bytes. */
export const loadZstd = sharedLoad(async (): Promise<(bytes: Uint8Array) => Uint8Array> => {
  const { init, compress } = await import('@bokuweb/zstd-wasm');
  // `init` never settles if its wasm cannot be fetched.
  await new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(notLoaded()), MAX_LOAD_MILLIS);
    init()
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
  return (bytes) => compress(bytes, LEVEL);
});
