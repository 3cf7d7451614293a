// Times the built site in Chromium: `npm run bench:page -- [PATTERN...]`. Peak memory needs Linux.

import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { findChromium } from '../e2e/support/chromium.ts';
import { makeFiles } from './files.ts';
import { MEASURES } from './page/measures.ts';

makeFiles();
const patterns = process.argv.slice(2);
const server = await preview({ logLevel: 'error', preview: { host: '127.0.0.1' } });
for (const [name, measure] of Object.entries(MEASURES)) {
  if (patterns.length > 0 && !patterns.some((pattern) => name.match(pattern))) continue;
  const browser = await chromium.launch({ executablePath: findChromium() });
  console.log(`${name}: ${await measure({ browser, url: server.resolvedUrls?.local[0] ?? '' })}`);
  await browser.close();
}
await server.close();
