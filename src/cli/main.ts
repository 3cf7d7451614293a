#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { printable } from './terminal.ts';
import { USAGE, UsageError } from './usage.ts';

async function run(args: string[]): Promise<void> {
  if (args.includes('--help') || args.includes('-h')) return console.log(USAGE);
  if (args.includes('--version')) {
    return console.log(JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8')).version);
  }
  if (args[0] === 'stats') return (await import('./stats.ts')).runStats(args.slice(1));
  if (args[0] === 'convert') return (await import('./convert.ts')).runConvert(args.slice(1));
  return (await import('./serve.ts')).runServe(args);
}

function report(error: NodeJS.ErrnoException): void {
  const isUsage = error instanceof UsageError || String(error.code).startsWith('ERR_PARSE_ARGS');
  console.error(`marquetry: ${printable(error.message)}${isUsage ? `\n\n${USAGE}` : ''}`);
  process.exitCode = isUsage ? 2 : 1;
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => (error.code === 'EPIPE' ? process.exit() : report(error)));

await run(process.argv.slice(2)).catch(report);
