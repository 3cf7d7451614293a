// Takes the README's picture from the built site. Run it with `npx tsx scripts/make-screenshot.ts`.

import { chromium, expect } from '@playwright/test';
import { findChromium } from '../e2e/support/chromium.ts';
import { startStaticHost } from '../e2e/support/static-host.ts';
import { Viewer } from '../e2e/support/viewer.ts';

const FILTER = "total > 60 and event.user.plan = 'workshop'";

const site = await startStaticHost();
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1400, height: 728 }, colorScheme: 'light' });
  const viewer = new Viewer(page);
  await page.goto(site.url);
  await page.getByRole('button', { name: 'Try a sample: Parquet' }).click();
  // Without the long timestamps, the Variant fits beside the inspector.
  await viewer.chooseInMenu('placed_at', 'Hide');
  await page.getByLabel('Filter', { exact: true }).fill(FILTER);
  await viewer.press('Enter');
  await page.getByRole('status', { name: 'Matches' }).and(page.locator('[aria-busy="false"]')).waitFor();
  await viewer.grid.getByRole('gridcell').filter({ hasText: 'coupon' }).nth(2).click();
  await page.getByRole('tree').press('*');
  await viewer.grid.focus();
  await page.mouse.move(0, 0);
  await viewer.header('total').getByRole('slider').waitFor();
  await expect(page.locator('.jobs li')).toHaveCount(0);
  await page.screenshot({ path: 'docs/screenshot.png' });
} finally {
  await browser.close();
  site.close();
}
