// A wallet extension: how seldom it is opened, and what happens meanwhile.

import { Keyring } from '@polkadot/api';
import { NAME } from './support/extension';
import { alternate, FOOLS_MATE } from './support/games';
import { TOKEN } from './support/site';
import { expect, test } from './support/test';

test('one prompt opens the channel, and a whole game needs no other', async ({ site, browsers }) => {
  const [[holder, extension], host] = [await browsers.holder(), await browsers.visit()];
  await host.host('chess', 'White', 10);
  await holder.go(host.path);
  await holder.press('Join for 10 UNIT');
  await holder.agree(`Use ${NAME}`);
  await holder.agree('Stake 10 UNIT');
  await holder.sees('Play without prompts');
  await holder.inspect();
  const deposit = holder.page.getByLabel('Set aside');
  await deposit.fill('10');
  await holder.agree('Sign once and play');
  await holder.sees(/Set aside at least 10\.\d+ UNIT/);
  await deposit.fill('20');

  extension.rejectsFrom = 1;
  await holder.agree('Sign once and play');
  await holder.sees('Your wallet did not sign, so nothing was sent. It says: The account is locked');
  expect(await site.balance(extension.address)).toBe(1_000n * TOKEN);
  const prompt = Promise.withResolvers<void>();
  Object.assign(extension, { rejectsFrom: Number.POSITIVE_INFINITY, prompts: 0, gate: prompt.promise });
  await holder.agree('Sign once and play');
  await expect(holder.page.getByRole('dialog')).toContainText('Your channel: sign this in your wallet');
  await holder.button('Sign once and play').hover();
  await expect(holder.button('Sign once and play')).toHaveCSS('background-image', /gradient/);
  await holder.inspect();
  prompt.resolve();

  await holder.sees('Save a backup before you stake');
  await holder.inspect();
  expect((await site.run('chess show 1')).status).toBe('open');
  await holder.backUp(true);
  await host.turn();
  const before = await site.balance(extension.address);

  await alternate([host, holder], FOOLS_MATE);
  await expect(holder.region('Result')).toContainText(/You won.*Rating/);
  expect(extension.prompts).toBe(1);
  expect(await site.balance(extension.address)).toBe(before + (1_980n * TOKEN) / 100n);

  const burner = await site.burnerOf(extension.address);
  await holder.go('/wallet');
  await holder.inspect();
  await holder.press('Close');
  await holder.page.evaluate(() => {
    const note = () => document.body.textContent.includes('Finish closing') && document.body.classList.add('misled');
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  await holder.agree('Close it');
  await expect(holder.button('Open a channel')).toBeVisible();
  await expect(holder.page.locator('body')).not.toHaveClass('misled');
  expect(await site.balance(burner)).toBe(0n);
  expect(await site.balance(extension.address)).toBeGreaterThan(1_009n * TOKEN);
});

test('five staked games in a row take one prompt, and a sixth that the channel cannot cover takes one more', async ({
  site,
  browsers,
}) => {
  const [[holder, extension], [rival]] = [await browsers.holder(), await browsers.holder()];
  await holder.setUp(55);
  await rival.setUp(100);
  await holder.host('chess', 'Black', 10);
  await rival.join(holder.path, 10);
  for (let id = 1; id <= 6; id++) {
    const isWon = id % 2 === 1;
    await alternate(isWon ? [rival, holder] : [holder, rival], ['f2-f3', 'e7-e5', 'g2-g4', 'd8-h4']);
    await expect(holder.region('Result')).toContainText(isWon ? 'You won' : 'You lost');
    expect(extension.prompts).toBe(id <= 5 ? 1 : 2);
    if (id === 6) break;
    await holder.press('Rematch');
    if (id === 5) await holder.sees(/Your channel lacks .* so your wallet signs once/);
    await holder.agree('Stake 10 UNIT');
    await rival.press('Accept the rematch');
    await rival.agree('Stake 10 UNIT');
    for (const { page } of [holder, rival]) await expect(page).toHaveURL(new RegExp(`/${id + 1}$`));
  }
  expect((await site.run('chess show 6')).white.key).toBe(await site.burnerOf(extension.address));
});

test('while a prompt is open other games go on, and a signature that comes too late is told of', async ({
  site,
  browsers,
}) => {
  const [[holder, extension], rival] = [await browsers.holder(), await site.player('rival')];
  await holder.setUp();
  await holder.host('chess', 'White');
  await site.run(`chess join 1 ${rival.key}`);
  const tab = await (await browsers.tab(holder)).go('/wallet');
  const ask = async () => {
    const prompt = Promise.withResolvers<void>();
    extension.gate = prompt.promise;
    await tab.agree('Add money');
    await tab.sees('More for your channel: sign this in your wallet');
    return prompt.resolve;
  };
  const held = async () => (await site.run(`channel show --wallet ${extension.address}`)).channel.balance;
  await tab.press('Add money');

  let sign = await ask();
  await holder.move('e2-e4');
  await expect.poll(async () => (await site.run('chess show 1')).plies).toBe(1);
  const before = await held();
  await tab.agree('Call it off');
  await tab.sees('you called this off, so nothing was sent');
  sign();
  await tab.sees('signed after you had called it off');

  sign = await ask();
  await site.rpc('dev_newBlocks', 300);
  sign();
  await tab.sees(/expired|too long/);
  expect(await held()).toBe(before);

  (await ask())();
  await expect.poll(held).not.toBe(before);
});

test('a refused prompt to settle comes back only when it is asked for', async ({ site, browsers }) => {
  const [[holder, extension], rival] = [await browsers.holder(), await site.player('rival')];
  await site.run(`chess create --live --no-referee --side black --stake 1 ${rival.key}`);
  await holder.setUp();
  await (await holder.go('/chess/1')).press('Sit down to play live, with no referee');
  await holder.agree(/^Stake/);
  await holder.turn();
  await site.setBalance(await site.burnerOf(extension.address), 0n);
  extension.rejectsFrom = 2;
  await holder.press('Call it off');
  await holder.sees('Your wallet did not sign');
  const height = async () => Number((await site.rpc<{ number: string }>('chain_getHeader')).number);
  const refusedAt = await height();
  await expect.poll(height).toBeGreaterThan(refusedAt + 20);
  expect(extension.prompts).toBe(2);
  extension.rejectsFrom = Number.POSITIVE_INFINITY;
  await holder.press('Send it now');
  await expect.poll(async () => (await site.run('chess show 1')).live).toBe('contested');
});

test('a daily limit is never too low for a game, and adding money offers to lift it', async ({ site, browsers }) => {
  const [holder, extension] = await browsers.holder();
  await site.run('admin manager --min-deposit 25 --suri //Alice');
  await holder.setUp();
  await holder.press('Renew');
  await holder.page.getByLabel('What it may draw').fill('0');
  await holder.agree('Renew for');
  await holder.sees('Allow at least');
  await holder.page.getByLabel('What it may draw').fill('5');
  await holder.agree('Renew for');
  await expect(holder.region('Channel')).toContainText('each day5 UNIT');
  await holder.press('Add money');
  await expect(holder.page.getByLabel('From your wallet')).toHaveValue('25');
  await holder.agree('Add money');
  await holder.agree('Lift it');
  await expect(holder.region('Channel')).not.toContainText('each day');
  expect(extension.prompts).toBe(4);
});

test('a closing that was broken off can be finished', async ({ site, browsers }) => {
  const [holder, extension] = await browsers.holder();
  await holder.setUp();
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
  await holder.sees('install or unlock');
  await holder.inspect();
  await holder.page.evaluate('inject()');
  await holder.agree(`Use ${NAME}`);
  expect(await holder.address()).toBe(extension.address);
});

test('an empty burner with an empty channel takes one prompt, and not one for each move', async ({
  site,
  browsers,
}) => {
  const [[holder, extension], guest] = [await browsers.holder(), await browsers.visit()];
  await holder.setUp();
  await holder.host('chess', 'White', 20);
  await guest.join(holder.path, 20);
  await site.setBalance(await site.burnerOf(extension.address), 0n);
  const { prompts } = extension;
  await alternate([holder, guest], FOOLS_MATE.slice(0, 6));
  expect(extension.prompts).toBe(prompts + 1);
});

test('an empty burner and an expired channel are mended with one prompt each', async ({ site, browsers }) => {
  const [[holder, extension], guest] = [await browsers.holder(), await browsers.visit()];
  await holder.setUp();
  await holder.host('chess', 'White', 1);
  await guest.join(holder.path, 1);
  await site.setBalance(await site.burnerOf(extension.address), 0n);
  await alternate([holder, guest], FOOLS_MATE);
  await expect(holder.region('Result')).toContainText('Rating');
  expect(extension.prompts).toBe(2);

  await site.rpc('dev_advanceTime', 31 * 86_400_000);
  await holder.go('/wallet');
  await holder.sees('Expired on');
  await holder.go('/chess');
  await holder.openTable();
  await holder.agree('Renew it');
  expect(await holder.id()).toBe(2);
  await guest.join(holder.path);
  expect(extension.prompts).toBe(3);
});

test('what format 2 had lent to a bot in the browser comes back to the wallet', async ({ site, browsers }) => {
  const player = await (await browsers.visit()).go('/');
  const [wallet, seed] = [await player.address(), '11'.repeat(32)];
  const bot = new Keyring({ type: 'ecdsa' }).addFromSeed(Buffer.from(seed, 'hex')).address;
  await site.setBalance(bot, 5_000n * TOKEN);
  await player.page.evaluate(
    ([bot, seed]) => {
      const prefix = Object.keys(localStorage)[0]?.split(':').slice(0, 4).join(':');
      localStorage.setItem(`${prefix}:key:${bot}`, JSON.stringify({ scheme: 'ecdsa', seed }));
      localStorage.setItem(`${prefix}:bot:${bot}`, '"casual"');
    },
    [bot, seed],
  );
  await player.page.reload();
  await expect.poll(() => site.balance(wallet)).toBeGreaterThan(4_999n * TOKEN);
});
