// Compiles each entry in wasm/modules to src/kernels/generated, with the types of its exports.
// `--text` also writes the .wat, to look at a hot loop. Other arguments pick modules by name.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const ENTRIES = 'wasm/modules';
const OUT = 'src/kernels/generated';
// Warning 201 is about 64-bit memories, which Safari lacks.
const OPTIONS = '-O3 --noAssert --runtime minimal --enable simd --use abort= --bindings esm --disableWarning 201'.split(
  ' ',
);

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
  const inputs = JSON.stringify([args, ...readSources(entry).values()]);
  const stamp = createHash('sha256').update(inputs).digest('hex');
  if (existsSync(`${out}.stamp`) && readFileSync(`${out}.stamp`, 'utf8') === stamp) return;

  const { main } = await import('assemblyscript/asc');
  const { error } = await main(args, { stdout: process.stdout, stderr: process.stderr });
  if (error) throw error;
  // Only the declarations are wanted: src/kernels starts the module itself.
  rmSync(`${out}.js`);
  writeFileSync(`${out}.stamp`, stamp);
}

const picked = process.argv.slice(2).filter((arg) => arg !== '--text');
const names = picked.length > 0 ? picked : readdirSync(ENTRIES).map((file) => basename(file, '.ts'));
mkdirSync(OUT, { recursive: true });
for (const name of names) await compile(name, process.argv.includes('--text'));
