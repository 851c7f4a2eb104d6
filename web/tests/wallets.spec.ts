import { NAME } from './support/extension';
import { alternate, FOOLS_MATE } from './support/games';
import { type Site, TOKEN } from './support/site';
import { expect, test } from './support/test';
import type { Visitor } from './support/visitor';

/** Connects the extension, and opens the channel. */
async function setUp(holder: Visitor): Promise<void> {
  await holder.go('/wallet');
  await holder.press('Connect a wallet');
  await holder.agree(`Use ${NAME}`);
  await holder.press('Open a channel');
  await holder.agree('Sign once and play');
  await expect(holder.button('Save a backup')).toBeVisible();
}

async function burnerOf(site: Site, wallet: string): Promise<string> {
  return (await site.run(`channel show --wallet ${wallet}`)).channel.burner;
}

async function forget(visitor: Visitor): Promise<void> {
  await visitor.page.evaluate(() => localStorage.clear());
  await visitor.page.reload();
}

test('one prompt opens the channel, and a whole game needs no other', async ({ site, browsers }) => {
  const [[holder, extension], host] = [await browsers.holder(), await browsers.visit()];
  await host.host('chess', 'White', 10);
  await holder.go(host.path);
  await holder.press('Join for 10 UNIT');
  await holder.agree(`Use ${NAME}`);
  await holder.sees('Play without prompts');
  await holder.inspect();

  extension.rejectsFrom = 1;
  await holder.agree('Sign once and play');
  await expect(holder.page.getByRole('alert')).toContainText('Your wallet did not sign, so nothing was sent');
  expect(await site.balance(extension.address)).toBe(1_000n * TOKEN);
  Object.assign(extension, { rejectsFrom: Number.POSITIVE_INFINITY, prompts: 0 });
  await holder.agree('Sign once and play');
  await expect(holder.button('Save a backup')).toBeVisible();
  await holder.agree('Stake 10 UNIT');
  const before = await site.balance(extension.address);

  await alternate([host, holder], FOOLS_MATE);
  await expect(holder.region('Result')).toContainText(/You won.*Rating/);
  expect(extension.prompts).toBe(1);
  expect(await site.balance(extension.address)).toBe(before + (1_980n * TOKEN) / 100n);

  const burner = await burnerOf(site, extension.address);
  await holder.go('/wallet');
  await holder.inspect();
  await holder.press('Close');
  await holder.agree('Close it');
  await expect.poll(() => site.balance(burner)).toBe(0n);
  expect(await site.balance(extension.address)).toBeGreaterThan(1_009n * TOKEN);
});

test("a live seat is the burner's although the channel cannot cover the stake, and is not left unasked", async ({
  site,
  browsers,
}) => {
  const [holder, extension] = await browsers.holder();
  await setUp(holder);
  await holder.host('chess', 'White', 500, true);
  expect((await site.run('chess show 1')).white.key).toBe(await burnerOf(site, extension.address));
  expect(extension.prompts).toBe(2);
  await holder.go('/wallet');
  await holder.press('Use another wallet');
  await holder.sees('a game that is not over');
});

test('a closing that was broken off can be finished', async ({ site, browsers }) => {
  const [holder, extension] = await browsers.holder();
  await setUp(holder);
  await holder.host('chess', 'White', 1);
  await holder.go('/wallet');
  await holder.press('Close');
  // The first prompt closes the channel, and the second takes its key off the seat.
  extension.rejectsFrom = extension.prompts + 2;
  await holder.agree('Close it');
  await holder.sees('Your wallet did not sign');
  expect((await site.run('chess show 1')).white.key).not.toBeNull();
  extension.rejectsFrom = Number.POSITIVE_INFINITY;
  await holder.press('Finish closing it');
  await expect(holder.button('Finish closing it')).toBeHidden();
  expect((await site.run('chess show 1')).white.key).toBeNull();
});

test('with no extension the next step is named, and a late one appears by itself', async ({ browsers }) => {
  const [holder, extension] = await browsers.holder(true);
  await holder.go('/');
  await holder.press('Connect');
  await holder.sees('Install or unlock');
  await holder.inspect();
  await holder.page.evaluate('inject()');
  await holder.agree(`Use ${NAME}`);
  expect(await holder.address()).toBe(extension.address);
});

test('an empty burner and an expired channel are mended with one prompt each', async ({ site, browsers }) => {
  const [[holder, extension], guest] = [await browsers.holder(), await browsers.visit()];
  await setUp(holder);
  await holder.host('chess', 'White', 1);
  await guest.join(holder.path, 1);
  await site.setBalance(await burnerOf(site, extension.address), 0n);
  await alternate([holder, guest], FOOLS_MATE);
  await expect(holder.region('Result')).toContainText('Rating');
  expect(extension.prompts).toBe(2);

  await site.rpc('dev_advanceTime', 31 * 86_400_000);
  await holder.go('/wallet');
  await holder.sees('Expired on');
  await holder.go('/chess');
  await holder.press('Open a table');
  await holder.agree('Renew it');
  expect(await holder.id()).toBe(2);
  await guest.join(holder.path);
  expect(extension.prompts).toBe(3);
});

test('cleared storage is recovered from the backup, and without one the wallet finishes a duel', async ({
  site,
  browsers,
}) => {
  const [[holder, extension], guest] = [await browsers.holder(), await browsers.visit()];
  await setUp(holder);
  await holder.host('chess', 'Black', 10);
  const { path } = holder;
  await guest.join(path, 10);
  const wallet = await guest.address();
  await guest.go('/wallet');
  const backup = await guest.download('Save a backup');

  await forget(guest);
  await expect.poll(() => guest.address()).not.toBe(wallet);
  const restore = guest.page.getByLabel('Restore a backup');
  const offer = (text: string, encoding: BufferEncoding = 'utf8') =>
    restore.setInputFiles({ name: backup.name, mimeType: 'text/plain', buffer: Buffer.from(text, encoding) });
  await offer(backup.text.slice(0, -20));
  await guest.sees('not an Inkade backup, or it is damaged');
  await offer(backup.text.replace('"version": 1', '"version": 2'));
  await guest.sees('from a newer Inkade');
  await offer(`\uFEFF${backup.text.replaceAll('\n', '\r\n')}`);
  await expect.poll(() => guest.address()).toBe(wallet);
  await guest.go(path);

  await forget(holder);
  await holder.press('Connect');
  await holder.agree(`Use ${NAME}`);
  await holder.go('/wallet');
  await holder.page.getByLabel('Restore a backup').setInputFiles(backup.path);
  await holder.sees("That backup is another wallet's");
  await holder.go(path);
  await holder.sees('your wallet will ask you to sign each move');
  const [before, prompts] = [await site.balance(extension.address), extension.prompts];
  await alternate([guest, holder], FOOLS_MATE);
  await holder.sees('You won');
  expect(extension.prompts).toBe(prompts + FOOLS_MATE.length / 2);
  expect(await site.balance(extension.address)).toBeGreaterThan(before + 19n * TOKEN);
});

test('a site with no bots has one that lives in the browser, and gives back its change', async ({ site, browsers }) => {
  const [holder, extension] = await browsers.holder();
  await setUp(holder);
  await holder.go('/chess');
  for (const choice of ['A bot', 'White']) await holder.choose(choice);
  await holder.press('Play the bot');
  await holder.move('e2-e4');
  await expect(holder.region('Moves').getByRole('listitem')).toHaveCount(2);
  await holder.press('Resign');
  await holder.agree('Resign');
  const bot = (await site.run('chess show 1')).black.wallet;
  await expect.poll(() => site.balance(bot)).toBe(0n);
  expect(extension.prompts).toBe(1);
});
