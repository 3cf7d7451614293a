import { readFileSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import { parquetFile } from './support/files.ts';
import { test } from './support/hosts.ts';

// The page must be safe by itself, and not because its policy blocks what it tries.
test.use({ bypassCSP: true, actionTimeout: 15_000 });

const showTab = (page: Page, name: string): Promise<void> => page.getByRole('tab', { name, exact: true }).click();

/** The markup in the file carries the attribute `planted`, which shows if it ever becomes an element. */
async function expectAsText(place: Locator, text: string): Promise<void> {
  await expect(place).toContainText(text);
  await expect(place.page().locator('[planted], a[href], iframe')).toHaveCount(0);
}

test('markup and addresses in a file are shown as text, and nothing is fetched', async ({
  page,
  viewer,
  startHost,
}) => {
  const host = await startHost({});
  const image = (name: string): string => `<img planted src=${host.url(name)}>`;
  const [column, value, key, field] = ['column', 'value', 'key', 'field'].map(image);
  const [entry, entryText] = ['entry', 'entry-text'].map(image);
  const svg = `<svg planted xmlns="http://www.w3.org/2000/svg"><image href="${host.url('svg')}"/></svg>`;
  const address = String(host.url('photo.png'));
  const markdown = `![photo](${address})`;
  const name = '<b planted>&amp;.parquet';
  const written = await parquetFile(
    'marked.parquet',
    `select '${value}' as "${column}", {'${key}': '${svg}'}::variant as event, '${address}' as image_url,
      {bytes: encode('${svg}'), path: '${address}'} as drawing, {bytes: null::blob, path: '${address}'} as photo,
      [{role: '${field}', content: '${markdown}'}] as chat, {'${field}': 1} as nested
    from range(3)`,
    `kv_metadata {'${entry}': '${entryText}'}`,
  );
  // Not every file system allows such a name.
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a file' }).click();
  await (await choosing).setFiles({ name, mimeType: '', buffer: readFileSync(written) });

  await expectAsText(page.getByRole('heading', { level: 1 }), name);
  await expect(page).toHaveTitle(`${name} · Marquetry`);
  await expectAsText(viewer.columnNames.first(), column);
  await expectAsText(viewer.cell(0, 0), value);
  await expectAsText(page.getByRole('complementary', { name: 'Columns' }), key);
  await viewer.header(column).getByRole('slider').hover();
  await expectAsText(page.locator('.chart-tip'), value);

  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  for (const text of [value, key, address, address, address, markdown, field]) {
    await viewer.grid.press('ArrowRight');
    await expect(inspector.locator('[aria-busy="true"]')).toHaveCount(0);
    await expectAsText(inspector, text);
  }
  await viewer.grid.press('Home');
  for (const tab of ['Row', 'Column']) {
    await showTab(page, tab);
    await expectAsText(inspector, column);
    await expectAsText(inspector, value);
  }

  await viewer.filter.click();
  await expectAsText(page.getByRole('listbox'), column);
  await viewer.press('Escape');

  await showTab(page, 'Layout');
  const layout = page.getByRole('tabpanel', { name: 'Layout' });
  await layout.getByText(entry).click();
  await expectAsText(layout.locator('details[open]'), entryText);
  await layout.getByRole('listbox', { name: 'Columns by size' }).getByText(column).click();
  await expectAsText(page.getByRole('region', { name: 'Details' }), column);

  await page.getByRole('button', { name: 'Export' }).click();
  const dialog = page.getByRole('dialog');
  const exported = '_b planted_&amp;-export.parquet';
  await expectAsText(dialog, exported);
  const downloading = page.waitForEvent('download');
  await dialog.getByRole('button', { name: 'Download' }).click();
  expect((await downloading).suggestedFilename()).toBe(exported);

  expect(host.requests).toEqual([]);
  // Had the page asked, the host would have heard.
  await page.evaluate((src) => Object.assign(new Image(), { src }).decode().catch(String), address);
  expect(host.requests.map(({ url }) => url)).toEqual(['/photo.png']);
});
