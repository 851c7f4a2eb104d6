import { alternate, FOOLS_MATE, ROUT } from './support/games';
import { type Site, TOKEN } from './support/site';
import { expect, test } from './support/test';
import type { Visitor } from './support/visitor';

for (const [kind, first, moves, winner] of [
  ['chess', 'White', FOOLS_MATE, 1],
  ['checkers', 'Black', ROUT, 0],
] as const) {
  test(`two browsers play ${kind} live for a stake, and a third sees each move`, async ({ site, browsers }) => {
    const [host, guest, watcher] = [await browsers.visit(), await browsers.visit(), await browsers.visit()];
    await host.host(kind, first, 10, true);
    await guest.go(host.path);
    await guest.press(/^Join/);
    await guest.sees('you trust it to say whose time ran out');
    await guest.agree(/^Stake/);
    await host.turn();
    const wallet = await (winner === 0 ? host : guest).address();
    const before = await site.balance(wallet);
    await watcher.go(host.path);

    await alternate([host, guest], moves.slice(0, 6));
    await expect(watcher.region('Moves').getByRole('listitem')).toHaveCount(6);
    // The chain knows of no move.
    expect((await site.run(`${kind} show 1`)).live).toBe('off_chain');
    await Promise.all([host.page.reload(), guest.page.reload()]);
    await host.inspect();
    await alternate([host, guest], moves.slice(6));

    for (const visitor of [host, guest, watcher]) await expect(visitor.region('Result')).toContainText('Rating 1216');
    expect(await site.balance(wallet)).toBe(before + (1_980n * TOKEN) / 100n);
    await watcher.page.reload();
    await expect(watcher.region('Moves').getByRole('listitem')).toHaveCount(moves.length);
  });
}

test('a quick game is live, two tabs sign one move, and a draw goes with a move', async ({ site, browsers }) => {
  const [one, two] = [await browsers.visit(), await browsers.visit()];
  for (const player of [one, two])
    await (await player.go('/')).region('Chess').getByRole('button', { name: 'Quick game' }).click();
  for (const player of [one, two]) await player.id();
  const { white, live } = await site.run('chess show 1');
  expect(live).toBe('off_chain');
  const [first, second] = white.wallet === (await one.address()) ? [one, two] : [two, one];
  const tabs = [first, await (await browsers.tab(first)).go(first.path)];
  for (const tab of tabs) {
    await tab.turn();
    await tab.square('e2').click();
  }
  await Promise.all(tabs.map((tab, place) => tab.square(`e${3 + place}`).click()));
  await second.press('Offer a draw with my move');
  await second.move('e7-e5');
  const { record } = await site.run('chess export 1');
  for (const tab of tabs)
    await expect(tab.region('Moves').getByRole('list')).toHaveText(`${/1\. (e\d)/.exec(record)?.[1]}e5`);
  await first.press('Accept the draw');
  await expect(second.region('Result')).toContainText(/A draw.*agreement/);
});

/** A terminal opens a table with no referee, and a browser sits down as White. */
async function withNoReferee(site: Site, player: Visitor) {
  const { key } = await site.player('terminal');
  await site.run(`chess create --live --no-referee --side black --stake 10 --clock 10m ${key}`);
  await (await player.go('/chess/1')).press('Sit down to play live, with no referee');
  await player.sees('keep this site open until it is settled');
  await player.agree(/^Stake/);
  const exchange = async (mine: string, theirs: string) => {
    await player.move(mine);
    await expect.poll(async () => (await site.run('chess show 1')).turn).toBe('black');
    await site.run(`chess move 1 ${theirs} ${key}`);
  };
  return { key, exchange };
}

test('with no referee, the app answers an old transcript on any page', async ({ site, browsers }) => {
  const player = await browsers.visit();
  const { key, exchange } = await withNoReferee(site, player);
  // Once the stake is down, the site's files may be gone.
  await player.page.route(/Guard/, (route) => route.abort());
  await exchange('e2-e4', 'e5');
  await exchange('g1-f3', 'Nc6');
  await player.turn();
  await player.go('/leaderboard');
  await site.runWithoutRelay(`chess settle 1 --yes ${key}`, 'empty');
  await expect.poll(async () => (await site.run('chess show 1')).live).toBe('on_chain');
  await player.page.getByRole('link', { name: 'Your turn' }).click();
  await player.sees(/goes on on the chain.*\d:\d\d/);
  await player.move('f1-b5');
  await expect(player.region('Moves').getByRole('listitem')).toHaveCount(5);
  await expect.poll(async () => (await site.run('chess show 1')).plies).toBe(5);
});

test('with no referee and no relay, the game goes on on the chain, where the keeper ends it', async ({
  site,
  browsers,
}) => {
  browsers.excuse(/WebSocket/);
  const player = await browsers.visit();
  await site.ignoreHalts('chess');
  let isCut = false;
  await player.page.routeWebSocket(/relay/, (page) => {
    const relay = page.connectToServer();
    page.onMessage((message) => isCut || relay.send(message));
  });
  await (await withNoReferee(site, player)).exchange('e2-e4', 'e5');
  isCut = true;
  await player.move('g1-f3');
  await expect(player.region('What is awaited')).toContainText(/Waiting for/);
  await player.sees(/You have taken the game to the chain, where your opponent must answer.*\d:\d\d/);
  await player.inspect();
  expect(await site.run('chess show 1')).toMatchObject({ live: 'contested', plies: 3 });
  await site.rpc('dev_advanceTime', 3_600_000);
  await expect(player.region('Result')).toContainText(/You won.*On time/);
});

test('with no referee, a page that has slept blames nobody, and signs its own flag', async ({ site, browsers }) => {
  const player = await browsers.visit();
  await player.page.clock.install();
  const { key, exchange } = await withNoReferee(site, player);
  site.spawn(`guard ${key}`);
  await exchange('e2-e4', 'e5');
  await player.move('g1-f3');
  await expect.poll(async () => (await site.run('chess show 1')).turn).toBe('black');
  await player.page.clock.fastForward(16_000);
  await site.run(`chess move 1 Nc6 ${key}`);
  await player.turn();
  expect((await site.run('chess show 1')).live).toBe('off_chain');
  await player.page.clock.fastForward(595_000);
  await expect(player.region('Result')).toContainText(/You lost.*On time/);
  expect((await site.run('chess show 1')).plies).toBe(4);
});

test('a clock that is typed is live, if it is fast enough', async ({ browsers }) => {
  const host = await (await browsers.visit()).go('/chess');
  const live = host.page.getByRole('radio', { name: 'Live: at once, and free' });
  await host.choose('Other');
  await host.page.getByLabel('Minutes each').fill('90');
  await expect(live).not.toBeChecked();
  await host.page.getByLabel('Minutes each').fill('7');
  await expect(live).toBeChecked();
  await host.inspect();
  await host.openTable();
  await host.id();
  await expect(host.page.locator('.heading')).toContainText(/7\s*\+\s*10Live/);
});
