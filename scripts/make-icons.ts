// Draws public/icon.svg as the PNG files that installing the app needs.

import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findChromium } from '../e2e/support/chromium.ts';

const svg = readFileSync('public/icon.svg', 'utf8');
/** A launcher cuts its own shape from this one, so the colour runs to the edges and the mark keeps clear of them. */
const maskable = svg
  .replace('viewBox="0 0 32 32"', 'viewBox="-4 -4 40 40"')
  .replace('width="32" height="32" rx="7"', 'x="-4" y="-4" width="40" height="40"');

const browser = await chromium.launch({ executablePath: findChromium() });
for (const [name, size, drawing] of [
  ['192', 192, svg],
  ['512', 512, svg],
  ['maskable', 512, maskable],
] as const) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: 0; display: grid">${drawing}</body>`);
  await page.screenshot({ path: `public/icon-${name}.png`, omitBackground: true });
}
await browser.close();
