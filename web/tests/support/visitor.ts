// Someone with a browser.

import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page, test } from '@playwright/test';

const PHONE = { width: 360, height: 740 };

/** A folder for a picture of each page that is inspected. */
const SHOTS = process.env.INKADE_SHOTS;
let looks = 0;

export class Visitor {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  async go(path: string): Promise<this> {
    await this.page.goto(`${this.url}/#${path}`);
    return this;
  }

  get path(): string {
    return new URL(this.page.url()).hash.slice(1);
  }

  /** The number of the game that is shown. */
  async id(): Promise<number> {
    await this.page.waitForURL(/#\/[a-z]+\/\d+$/);
    return Number(this.path.split('/')[2]);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  region(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  press(name: string | RegExp): Promise<void> {
    return this.button(name).click();
  }

  /** Says yes in the dialog. */
  agree(name: string | RegExp): Promise<void> {
    return this.page.getByRole('dialog').getByRole('button', { name }).click();
  }

  choose(name: string): Promise<void> {
    return this.page.getByRole('radio', { name, exact: true }).check();
  }

  sees(text: string | RegExp): Promise<void> {
    return expect(this.page.locator('body')).toContainText(text);
  }

  /** Waits for the wallet, and on play money for its money. */
  async address(): Promise<string> {
    await expect(this.page.locator('.purse .amount')).not.toHaveAttribute('value', '0');
    const link = await this.page.getByRole('link', { name: 'Profile' }).getAttribute('href');
    return link?.split('/').at(-1) ?? '';
  }

  async download(button: string): Promise<{ name: string; text: string; path: string }> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    const path = await file.path();
    return { name: file.suggestedFilename(), text: await readFile(path, 'utf8'), path };
  }

  /** Opens a table for a duel, and gives its number. */
  async host(kind: string, colour: string, stake = 0, isLive = false): Promise<number> {
    await this.go(`/${kind}`);
    await this.choose(colour);
    if (!isLive) await this.choose('Each on the chain');
    await this.page.getByLabel('Stake, in').fill(String(stake));
    await this.press('Open a table');
    if (stake > 0) await this.agree(/^Stake/);
    return this.id();
  }

  async join(path: string, stake = 0): Promise<void> {
    await this.go(path);
    await this.press(/^Join/);
    if (stake > 0) await this.agree(/^Stake/);
    await expect(this.button(/^Join/)).toBeHidden();
  }

  square(name: string): Locator {
    return this.page.getByRole('group', { name: 'Board' }).getByLabel(new RegExp(`^${name}(,|$)`));
  }

  async turn(): Promise<void> {
    await expect(this.region('What is awaited')).toContainText('Your turn');
    await expect(this.page.locator('.board.pending')).toBeHidden();
  }

  /** Waits for the turn, and taps squares such as `e2-e4`. */
  async move(squares: string): Promise<void> {
    await this.turn();
    for (const name of squares.split(/[-x]/)) await this.square(name).click();
  }

  /** Holds the page as it is to the rules of access, on a desk and a phone, in light and dark. */
  async inspect(): Promise<void> {
    const { page } = this;
    const usual = page.viewportSize() ?? PHONE;
    const name = `${test.info().title.slice(0, 24)} ${this.path.slice(0, 18)} ${looks++}`.replaceAll(/\W+/g, '-');
    await expect(page.locator('.loading')).toHaveCount(0);
    for (const [size, colorScheme] of [
      [PHONE, 'dark'],
      [usual, 'light'],
    ] as const) {
      await page.setViewportSize(size);
      await page.emulateMedia({ colorScheme });
      if (SHOTS) await page.screenshot({ path: `${SHOTS}/${name}-${size.width}.png`, fullPage: true });
      const { violations } = await new AxeBuilder({ page }).analyze();
      const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(
        grave.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id} ${html} ${failureSummary}`)),
      ).toEqual([]);
      expect(
        await page.evaluate(() => document.documentElement.scrollWidth),
        `the width of ${this.path}`,
      ).toBeLessThanOrEqual(size.width);
    }
  }
}
