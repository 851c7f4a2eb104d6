// Someone with a browser.

import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page, test } from '@playwright/test';
import { NAME } from './extension';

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

  /** Saves the backup whose dialog is open, or else opens that on the wallet's page. */
  async backUp(isAsked = false): ReturnType<Visitor['download']> {
    if (!isAsked) await (await this.go('/wallet')).press('Save a backup');
    const file = await this.download('Download');
    await this.agree('I have checked');
    return file;
  }

  async connect(): Promise<void> {
    await this.press('Connect');
    await this.agree(`Use ${NAME}`);
    await this.address();
  }

  /** Connects the extension, opens a channel and saves its backup. */
  async setUp(deposit?: number): ReturnType<Visitor['download']> {
    await (await this.go('/wallet')).connect();
    await this.press('Open a channel');
    if (deposit) await this.page.getByLabel('Set aside').fill(String(deposit));
    await this.agree('Sign once and play');
    await this.sees('Good until');
    return this.backUp();
  }

  /** Clears all that the browser has of the site. */
  async forget(): Promise<void> {
    await this.page.evaluate(() => localStorage.clear());
    await this.page.reload();
  }

  /** Asks for a table for a duel, as far as the question about its stake. */
  async order(kind: string, colour: string, stake: number | string, isLive = false): Promise<void> {
    await this.go(`/${kind}`);
    for (const choice of ['An open table', colour]) await this.choose(choice);
    if (!isLive) await this.choose('Each on the chain');
    await this.page.getByLabel('Stake, in').fill(String(stake));
    await this.press('Open a table');
  }

  /** Opens a table on the terms that its form shows. */
  async openTable(): Promise<void> {
    await this.choose('An open table');
    await this.press('Open a table');
  }

  /** Waits until the site has given the wallet a name, and takes another. */
  async callSelf(name: string): Promise<this> {
    await this.go(`/player/${await (await this.go('/')).address()}`);
    await this.press('Change my name');
    await this.page.getByLabel('Name', { exact: true }).fill(name);
    await this.agree('Save');
    await expect(this.page.getByRole('heading', { level: 1 })).toContainText(name);
    return this;
  }

  /** Opens a table for a duel, and gives its number. */
  async host(kind: string, colour: string, stake = 0, isLive = false): Promise<number> {
    await this.order(kind, colour, stake, isLive);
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
