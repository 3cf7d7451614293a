import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { fileAddress } from '../remote/address.ts';
import { isAddress } from './input.ts';
import { startViewer } from './server.ts';
import { UsageError } from './usage.ts';

const SITE = fileURLToPath(new URL('../../site', import.meta.url));

const BROWSER_OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  // Unlike `start`, this passes the address through no shell.
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** `marquetry [PATH] [--port N] [--no-open]`. Only the address goes to standard output. */
export async function runServe(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { port: { type: 'string', default: '0' }, 'no-open': { type: 'boolean' } },
  });
  const { port } = values;
  if (positionals.length > 1)
    throw new UsageError(`\`${positionals[0]}\` is not a command. To view several files, give their folder.`);
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new UsageError(`--port takes a number up to 65535, not \`${port}\`.`);
  const path = positionals.at(0);
  const remote = path && isAddress(path) ? fileAddress(path).href : undefined;

  const { site, data = remote } = await startViewer(SITE, remote ? undefined : path, Number(port)).catch((error) => {
    if (error.syscall !== 'listen') throw error;
    throw new Error(
      `Port ${port} is ${error.code === 'EADDRINUSE' ? 'in use' : 'not allowed'}. Choose another, or leave out --port.`,
    );
  });
  const address = data ? `${site}?url=${encodeURIComponent(data).replace(/%3A|%2F/g, decodeURIComponent)}` : site;
  console.log(address);
  console.error('Marquetry is at that address, for this machine only. Press Ctrl+C to stop.');
  if (!values['no-open']) openBrowser(address);
}

function openBrowser(address: string): void {
  const [command, ...args] = BROWSER_OPENERS[process.platform] ?? ['xdg-open'];
  spawn(command, [...args, address], { stdio: 'ignore', detached: true })
    .on('error', () => console.error('No browser could be started. Open the address yourself.'))
    .unref();
}
