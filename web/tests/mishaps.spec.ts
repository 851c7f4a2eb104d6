import { FOOLS_MATE } from './support/games';
import { type Site, TOKEN } from './support/site';
import { expect, test } from './support/test';
import { intercept, TEN_TOKENS } from './support/traffic';
import type { Visitor } from './support/visitor';

/** Reloads the page as its next transaction leaves: either before the node has it, or before the page has heard of it. */
async function tripwire(visitor: Visitor) {
  let armed: { isDelivered: boolean; spared: number; done(): void } | undefined;
  const known = new Set<string>();
  await visitor.page.routeWebSocket(/./, (page) => {
    const node = page.connectToServer();
    let isCut = false;
    node.onMessage((message) => isCut || page.send(message));
    page.onMessage((message) => {
      const { method, params } = JSON.parse(String(message));
      // A reloaded page may send its last transaction again, at any time.
      const isNew = method === 'author_submitExtrinsic' && !known.has(params[0]);
      if (isNew) known.add(params[0]);
      const trip = isNew && armed && armed.spared-- === 0 ? armed : undefined;
      if (!isCut && (!trip || trip.isDelivered)) node.send(message);
      if (!trip) return;
      [isCut, armed] = [true, undefined];
      trip.done();
    });
  });
  return async (isDelivered: boolean, act: () => Promise<unknown>, spared = 0) => {
    await Promise.all([new Promise<void>((done) => (armed = { isDelivered, spared, done })), act()]);
    await visitor.page.reload();
  };
}

async function gamesOf(site: Site, wallet: string): Promise<number> {
  return (await site.run(`chess list --of ${wallet}`)).games.length;
}

for (const isDelivered of [false, true]) {
  test(`a reload ${isDelivered ? 'after' : 'before'} each transaction reaches the node loses and doubles nothing`, async ({
    site,
    browsers,
  }) => {
    const [host, guest] = [await browsers.visit(), await browsers.visit()];
    const reloads = [await tripwire(host), await tripwire(guest)];
    const reloading = (seat: number, act: () => Promise<unknown>, spared = 0) =>
      reloads[seat]?.(isDelivered, act, spared);
    for (const [seat, player] of [host, guest].entries()) {
      await player.go('/wallet');
      await player.address();
      await reloading(seat, () => player.press('Open a channel'));
      await player.sees('Good until');
    }
    // The first transaction draws the stake from the channel, and the second places it.
    for (const spared of [0, 1]) {
      await host.order('chess', 'White', 10);
      await reloading(0, () => host.agree(/^Stake/), spared);
      if (spared === 0) await host.sees('that was not staked is back in your wallet');
    }
    await host.region('Your games').getByRole('link').click();
    await guest.go('/chess/1');
    for (const spared of [0, 1]) {
      await guest.press(/^Join/);
      await reloading(1, () => guest.agree(/^Stake/), spared);
      if (spared === 0) await guest.sees('that was not staked is back in your wallet');
    }
    const before = await site.balance(await guest.address());
    for (const [ply, move] of FOOLS_MATE.entries()) await reloading(ply % 2, () => (ply % 2 ? guest : host).move(move));
    await expect(guest.region('Result')).toContainText(/You won.*Rating 1216/);
    expect(await gamesOf(site, await host.address())).toBe(1);
    expect(await site.balance(await guest.address())).toBe(before + (1_980n * TOKEN) / 100n);
  });
}

test('a double click and a second tab stake and move once', async ({ site, browsers }) => {
  const host = await (await browsers.visit()).go('/chess');
  for (const choice of ['An open table', 'White', 'Each on the chain']) await host.choose(choice);
  await host.page.getByLabel('Stake, in').fill('10');
  await host.button('Open a table').dblclick();
  await host.page
    .getByRole('dialog')
    .getByRole('button', { name: /^Stake/ })
    .dblclick();
  await host.id();

  const guest = await browsers.visit();
  await (await guest.go(host.path)).address();
  const tabs = [guest, await (await browsers.tab(guest)).go(host.path)];
  for (const tab of tabs) await tab.press(/^Join/);
  await Promise.all(tabs.map((tab) => tab.agree(/^Stake/)));
  await host.move('e2-e4');
  for (const tab of tabs) {
    await tab.turn();
    await tab.square('e7').click();
  }
  await Promise.all(tabs.map((tab) => tab.square('e5').click()));
  await host.move('d2-d4');
  for (const tab of tabs) await expect(tab.region('Moves').getByRole('listitem')).toHaveCount(3);
  expect(await gamesOf(site, await host.address())).toBe(1);
  expect((await site.run('chess show 1')).black.stake).toBe('10');
  await expect(host.page.getByRole('alert')).toHaveCount(0);
});

test('a table that is asked for again while it is on its way is opened once', async ({ site, browsers }) => {
  const host = await browsers.visit();
  const [gate, held] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  await intercept(
    host,
    (transaction) => transaction.includes(TEN_TOKENS) && Promise.all([held.resolve(), gate.promise]),
  );
  await host.order('chess', 'White', 10);
  await host.agree(/^Stake/);
  await held.promise;
  const tab = await browsers.tab(host);
  await tab.order('chess', 'White', 10);
  await tab.agree(/^Stake/);
  await tab.sees('Another seat of yours is on its way');
  gate.resolve();
  await host.id();
  expect(await gamesOf(site, await host.address())).toBe(1);
});

test('a move made while the node is away is sent when it comes back', async ({ site, browsers }) => {
  browsers.excuse(/WebSocket|onnect/);
  const [host, guest] = [await browsers.visit(), await browsers.visit()];
  await host.host('chess', 'White', 10);
  await guest.join(host.path, 10);
  await host.turn();
  await site.kill();
  await host.sees('The connection to the chain is lost');
  await host.move('e2-e4');
  await expect(host.square('e4')).toHaveAccessibleName('e4, white pawn');
  await site.start();
  await guest.move('e7-e5');
  await expect(host.square('e5')).toHaveAccessibleName('e5, black pawn');
  await expect(host.page.locator('.bar.wrong')).toBeHidden();
});

test('a move that the chain refuses goes back, with the reason', async ({ site, browsers }) => {
  const [host, guest] = [await browsers.visit(), await browsers.visit()];
  await site.ignoreHalts('chess');
  await host.host('chess', 'White');
  await guest.join(host.path);
  await host.turn();
  await guest.page.close();
  await site.rpc('dev_advanceTime', 3_600_000);
  await host.sees('Your time is up');
  for (const square of ['e2', 'e4']) await host.square(square).click();
  await expect(host.page.getByRole('alert')).toContainText(/deadline|time/i);
  await expect(host.square('e2')).toHaveAccessibleName('e2, white pawn');
});

test('a player who goes to another page while a seat is on its way stays there', async ({ site, browsers }) => {
  const [host, guest] = [await site.player('host'), await browsers.visit()];
  await site.run(`chess create ${host.key}`);
  const gate = Promise.withResolvers<void>();
  let isHeld = false;
  await intercept(guest, () => isHeld && gate.promise);
  await (await guest.go('/wallet')).address();
  await guest.press('Open a channel');
  await guest.sees('Good until');
  isHeld = true;
  await (await guest.go('/chess/1')).press(/^Join/);
  await guest.sees('Your seat at Chess: on its way');
  await guest.go('/');
  gate.resolve();
  await expect(guest.region('Your games').getByRole('link')).toBeVisible();
  await expect.poll(() => guest.page.evaluate(async () => (await navigator.locks.query()).held?.length)).toBe(0);
  await expect(guest.page.getByText('on its way')).toBeHidden();
  expect(guest.path).toBe('/');
});

test('a move that is on its way is no longer called for', async ({ browsers }) => {
  const [host, guest] = [await browsers.visit(), await browsers.visit()];
  let gate: PromiseWithResolvers<void> | undefined;
  await intercept(host, () => gate?.promise);
  await host.host('chess', 'White');
  await guest.join(host.path);
  await expect(host.page).toHaveTitle(/Your turn/);
  gate = Promise.withResolvers();
  await host.move('e2-e4');
  await expect(host.region('What is awaited')).toContainText('Your move is on its way…');
  await expect(host.page).not.toHaveTitle(/Your turn/);
  gate.resolve();
  await expect(host.region('What is awaited')).toContainText('Waiting for');
});
