// What every test is given. Each fails if a console shows an error, or a request leaves for a stranger.

import { type BrowserContextOptions, test as base, expect, type Page } from '@playwright/test';
import { type Extension, install } from './extension';
import { BLOCK_MS, KEPT, Site } from './site';
import { Visitor } from './visitor';

interface Browsers {
  /** Someone new, with a browser of their own. */
  visit(url?: string, options?: BrowserContextOptions): Promise<Visitor>;
  /** A second tab of someone's. */
  tab(visitor: Visitor): Promise<Visitor>;
  /** Someone with a wallet extension. All such are at one site, which has no play money. */
  holder(isLate?: boolean, options?: BrowserContextOptions): Promise<[Visitor, Extension]>;
  /** Errors in the console that a test brings about. */
  excuse(error: RegExp): void;
}

export const test = base.extend<{ blockMs: number; site: Site; browsers: Browsers }, { model: Site }>({
  // Deploying takes longer than copying.
  model: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
    async ({}, use) => {
      const model = await Site.open();
      await model.kill();
      await use(model);
      await model.close();
    },
    { scope: 'worker' },
  ],
  // Only a test that moves no money may set this to 0.
  blockMs: [BLOCK_MS, { option: true }],
  async site({ model, blockMs }, use) {
    const site = await Site.open(model, blockMs, `--prune ${KEPT}`);
    await use(site);
    await site.close();
  },
  async browsers({ browser, site }, use) {
    const faults: string[] = [];
    const excuses: RegExp[] = [];
    const watch = (page: Page, url: string) => {
      const node = site.node.replace('127.0.0.1', new URL(url).hostname);
      const check = (target: string) =>
        [url, url.replace('http', 'ws'), node].includes(new URL(target).origin) ||
        faults.push(`a request for ${target}`);
      page.on('console', (message) => {
        // The index may say that it is behind, or lacks a game. The page then asks the node.
        const isIndex = message.location().url.includes('/api/') && /404|503/.test(message.text());
        if (message.type() === 'error' && !isIndex) faults.push(message.text());
      });
      page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
      page.on('request', (request) => check(request.url()));
      page.on('websocket', (socket) => check(socket.url()));
      return new Visitor(page, url);
    };
    const visit = async (url = site.url, options = {}) =>
      watch(await (await browser.newContext({ reducedMotion: 'reduce', ...options })).newPage(), url);
    let served: Promise<string> | undefined;
    await use({
      visit,
      tab: async ({ page, url }) => watch(await page.context().newPage(), url),
      async holder(isLate, options) {
        served ??= site.serve();
        const visitor = await visit(await served, options);
        return [visitor, await install(visitor.page.context(), site, isLate)];
      },
      excuse: (error) => excuses.push(error),
    });
    expect(faults.filter((fault) => !excuses.some((excuse) => excuse.test(fault)))).toEqual([]);
    await Promise.all(browser.contexts().map((context) => context.close()));
  },
});

export { expect };
