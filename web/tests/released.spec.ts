import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Site } from './support/site';
import { test as base, expect } from './support/test';

const FILES = join(import.meta.dirname, '../../e2e/released/2/files');
const GUEST = '5FpoYXikakac3sYzMB55FxCaj2HFfjgD2jnW5sU6VyrnjmML';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  async site({}, use) {
    const site = await Site.unpack(join(FILES, 'web.tar.gz'));
    await use(site);
    await site.close();
  },
});

test("version 2's browser keeps its wallet, its channel, its live game and the note of an unsent table", async ({
  site,
  browsers,
}) => {
  const stored = JSON.parse(await readFile(join(FILES, 'browser.json'), 'utf8'));
  const storageState = { cookies: [], origins: [{ origin: site.url, ...stored }] };
  const guest = await (await browsers.visit(site.url, { storageState })).go('/chess/1');
  expect(await guest.address()).toBe(GUEST);
  // It is sent, and the contract that it is for has been retired by the upgrade.
  await guest.sees(/Your game of Checkers: .*it did nothing/);
  await expect(guest.region('Moves').getByRole('list')).toHaveText('e4e5Nf3Nc6');
  await guest.go('/wallet');
  await guest.sees('Good until');
  await expect(guest.button('Save a backup')).toBeVisible();
  expect(await guest.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(':note:')))).toEqual(
    [],
  );
});
