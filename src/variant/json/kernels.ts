import type * as Exports from '../../kernels/generated/json.js';
import { wasmLoader } from '../../kernels/load.ts';
import type { Wasm } from '../../kernels/wasm.ts';

export type JsonWasm = Wasm<typeof Exports>;

export const loadJsonWasm = wasmLoader<typeof Exports>(new URL('../../kernels/generated/json.wasm', import.meta.url));
