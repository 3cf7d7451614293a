// Compiles each entry in wasm/modules to src/kernels/generated, with the types of its exports.
// `--text` also writes the .wat, to look at a hot loop. Other arguments pick modules by name.

import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const ENTRIES = 'wasm/modules';
/** Modules by the hash of their sources, since each takes seconds to compile. */
const CACHE = 'node_modules/.cache/marquetry-wasm';
const OUT = 'src/kernels/generated';
// Warning 201 is about 64-bit memories, which Safari lacks.
const OPTIONS = '-O3 --noAssert --runtime minimal --enable simd --use abort= --bindings esm --disableWarning 201'.split(
  ' ',
);

const compilerVersion = JSON.parse(readFileSync('node_modules/assemblyscript/package.json', 'utf8')).version;

/** Adds `file` and all that it imports to `found`. */
function readSources(file: string, found = new Map<string, string>()): Map<string, string> {
  if (found.has(file)) return found;
  const text = readFileSync(file, 'utf8');
  found.set(file, text);
  for (const [, path] of text.matchAll(/from '(\.[^']+)'/g)) readSources(join(dirname(file), `${path}.ts`), found);
  return found;
}

async function compile(name: string, withText: boolean): Promise<void> {
  const entry = join(ENTRIES, `${name}.ts`);
  const out = join(OUT, name);
  const args = [entry, '-o', `${out}.wasm`, ...OPTIONS, ...(withText ? ['-t', `${out}.wat`] : [])];
  const inputs = JSON.stringify([compilerVersion, args, ...readSources(entry).values()]);
  const stamp = createHash('sha256').update(inputs).digest('hex');
  const cached = join(CACHE, stamp);
  const extensions = ['.d.ts', '.wasm', ...(withText ? ['.wat'] : [])];
  if (extensions.every((extension) => existsSync(cached + extension))) {
    for (const extension of extensions) copyFileSync(cached + extension, out + extension);
    return;
  }

  const { main } = await import('assemblyscript/asc');
  const { error } = await main(args, { stdout: process.stdout, stderr: process.stderr });
  if (error) throw error;
  // Only the declarations are wanted: src/kernels starts the module itself.
  rmSync(`${out}.js`);
  for (const extension of extensions) copyFileSync(out + extension, cached + extension);
}

const picked = process.argv.slice(2).filter((arg) => arg !== '--text');
const names = picked.length > 0 ? picked : readdirSync(ENTRIES).map((file) => basename(file, '.ts'));
for (const folder of [OUT, CACHE]) mkdirSync(folder, { recursive: true });
for (const name of names) await compile(name, process.argv.includes('--text'));
