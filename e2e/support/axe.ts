import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Checks the whole page. A failure names `state`, and lets the test go on to the next. */
export async function expectAccessible(page: Page, state?: string): Promise<void> {
  // The page has no frames, so axe can do without the second tab that it would open for each run.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await axe.analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(found, state).toEqual([]);
}
