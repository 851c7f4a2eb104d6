// Money goes only where the player or the owner has agreed, and they are told before it does.

import { OWNER, type Site, TOKEN } from './support/site';
import { expect, test } from './support/test';
import { intercept, TEN_TOKENS } from './support/traffic';
import type { Visitor } from './support/visitor';

async function chessSettings(site: Site) {
  const { contracts } = await site.run('admin show');
  return contracts.find(({ name }: { name: string }) => name === 'chess').settings;
}

test('a seat that is gone, paused or too dear is refused before anything moves', async ({ site, browsers }) => {
  const [[holder, extension], host, rival] = [
    await browsers.holder(),
    await site.player('host'),
    await site.player('rival'),
  ];
  await (await holder.go('/')).connect();
  await holder.order('chess', 'White', 1_500);
  await holder.sees(/not enough money for this. Your wallet has 1000 UNIT, and needs 150\d/);
  await site.run(`admin game checkers --paused true ${OWNER}`);
  await holder.order('checkers', 'Black', 10);
  await expect(holder.page.getByRole('alert').last()).toContainText(/paused/i);
  await expect(holder.page.getByRole('dialog')).toBeHidden();
  expect(extension.prompts).toBe(0);

  await holder.forget();
  await holder.setUp();
  const accounts = [extension.address, await site.burnerOf(extension.address)];
  const balances = () => Promise.all(accounts.map((account) => site.balance(account)));
  const before = await balances();
  await site.run(`chess create --stake 500 ${host.key}`);
  await (await holder.go('/chess/1')).press('Join for 500 UNIT');
  await holder.sees('Your channel lacks');
  await holder.inspect();
  await site.run(`chess join 1 --stake 500 ${rival.key}`);
  await holder.agree('Stake 500 UNIT');
  await expect(holder.page.getByRole('alert').last()).toContainText(/not open|full|begun|started/i);

  await holder.order('chess', 'White', 500);
  await holder.sees('Your channel lacks');
  await site.run(`admin game chess --paused true ${OWNER}`);
  await holder.agree('Stake 500 UNIT');
  await expect(holder.page.getByRole('alert').last()).toContainText(/paused/i);
  expect([await balances(), extension.prompts]).toEqual([before, 1]);
});

test('a fee that rises during the question, or as the stake leaves, is asked about again', async ({
  site,
  browsers,
}) => {
  const host = await browsers.visit();
  let rising: Promise<unknown> | undefined;
  await intercept(host, (transaction) => {
    if (transaction.includes(TEN_TOKENS)) rising ??= site.run(`admin game chess --fee 5 ${OWNER}`);
    return rising;
  });
  await host.order('chess', 'White', 10);
  await host.sees('a prize of 9.8 UNIT');
  await site.run(`admin game chess --fee 3 ${OWNER}`);
  await host.agree(/^Stake/);
  await host.sees(/has just changed its fee.*a prize of 9\.7 UNIT/);
  await host.inspect();
  expect((await site.run('chess list')).games).toEqual([]);
  await host.agree(/^Stake/);
  await host.sees(/has just changed its fee.*a prize of 9\.5 UNIT/);
  expect((await site.run('chess list')).games).toEqual([]);
  await host.agree(/^Stake/);
  expect(await host.id()).toBe(2);
});

test("an owner's changes all hold, and the form shows the chain's values", async ({ site, browsers }) => {
  const owner = await browsers.visit();
  let gate: PromiseWithResolvers<void> | undefined;
  await intercept(owner, () => gate?.promise);
  const chess = (await owner.go('/operator')).page.locator('details', { hasText: /^Chess/ });
  await chess.locator('summary').click();
  gate = Promise.withResolvers();
  await chess.getByLabel('Fee, in percent').fill('3');
  await owner.press('Save');
  await owner.press('Pause new games');
  await owner.sees('Your change: on its way');
  await site.run(`admin game chess --grace 7m ${OWNER}`);
  gate.resolve();
  await expect.poll(() => chessSettings(site)).toMatchObject({ fee_percent: '3', paused: true, grace: '7m' });
  await expect(chess.getByLabel('Grace')).toHaveValue('420');

  await chess.getByLabel('Lobby').fill('3600');
  await site.run(`admin game chess --fee 4.5 ${OWNER}`);
  await expect(chess.getByLabel('Fee, in percent')).toHaveValue('4.5');
  await chess.getByLabel('Fees go to').fill(await site.rpc<string>('chain_getBlockHash'));
  await owner.press('Save');
  await owner.sees('Hex has no checksum');
  await owner.inspect();
  await owner.agree('Not now');
  const { fee_account } = await chessSettings(site);
  await chess.getByLabel('Fees go to').fill(fee_account);
  await owner.press('Save');
  await expect.poll(() => chessSettings(site)).toMatchObject({ fee_percent: '4.5', lobby: '1h', fee_account });
});

test("a comma is read as the browser's language writes it, and nothing is guessed", async ({ site, browsers }) => {
  const [german, english] = [await browsers.visit(site.url, { locale: 'de-DE' }), await browsers.visit()];
  const says = async (visitor: Visitor, stake: string, words: string) => {
    await visitor.order('chess', 'White', stake);
    await visitor.sees(words);
  };
  await says(english, '1,500', '"1,500" is not an amount');
  await says(german, '1.500', 'can be read in two ways');
  await says(german, '1,5', 'Your stake1.5 UNIT');
  await german.agree(/^Stake/);
  await german.id();
  expect((await site.run('chess show 1')).white.stake).toBe('1.5');
  expect(await site.balance(await site.burnerOf(await german.address()))).toBeLessThan(2n * TOKEN);
});
