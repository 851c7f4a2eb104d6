import { alternate, FOOLS_MATE, ROUT } from './support/games';
import { TOKEN } from './support/site';
import { expect, test } from './support/test';

for (const [kind, first, moves, winner] of [
  ['chess', 'White', FOOLS_MATE, 1],
  ['checkers', 'Black', ROUT, 0],
] as const) {
  test(`two browsers play ${kind} live for a stake, and a third sees each move`, async ({ site, browsers }) => {
    const [host, guest, watcher] = [await browsers.visit(), await browsers.visit(), await browsers.visit()];
    await host.host(kind, first, 10, true);
    await guest.go(host.path);
    await guest.press(/^Join/);
    await guest.sees('keep this site open until it is settled');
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
  for (const player of [one, two]) {
    await (await player.go('/')).region('Chess').getByRole('button', { name: 'Quick game' }).click();
    await player.id();
  }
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
  await expect(second.region('Result')).toContainText(/A draw.*Agreement/);
});

test('the app answers a terminal that goes to the chain with an old transcript, on any page', async ({
  site,
  browsers,
}) => {
  const [cheat, player] = [await site.player('cheat'), await browsers.visit()];
  await player.host('chess', 'White', 10, true);
  // Once the stake is down, the site's files may be gone.
  await player.page.route(/Guard/, (route) => route.abort());
  await site.run(`chess join 1 --live --stake 10 ${cheat.key}`);
  for (const [mine, theirs] of [
    ['e2-e4', 'e5'],
    ['g1-f3', 'Nc6'],
  ] as const) {
    await player.move(mine);
    await expect.poll(async () => (await site.run('chess show 1')).turn).toBe('black');
    await site.run(`chess move 1 ${theirs} ${cheat.key}`);
  }
  await player.turn();
  await player.go('/leaderboard');
  await site.runWithoutRelay(`chess settle 1 ${cheat.key}`, 'empty');
  await expect.poll(async () => (await site.run('chess show 1')).live).toBe('on_chain');
  await player.page.getByRole('link', { name: 'Your turn' }).click();
  await player.sees('goes on on the chain');
  await player.move('f1-b5');
  await expect(player.region('Moves').getByRole('listitem')).toHaveCount(5);
  await expect.poll(async () => (await site.run('chess show 1')).plies).toBe(5);
});

test('when the relay is gone, the game goes on on the chain from the last move', async ({ site, browsers }) => {
  browsers.excuse(/WebSocket/);
  const [host, guest] = [await browsers.visit(), await browsers.visit()];
  let isCut = false;
  await host.page.routeWebSocket(/relay/, (page) => {
    const relay = page.connectToServer();
    page.onMessage((message) => isCut || relay.send(message));
  });
  await host.host('chess', 'White', 10, true);
  await guest.join(host.path, 10);
  await alternate([host, guest], FOOLS_MATE.slice(0, 4));
  isCut = true;
  await alternate([host, guest], FOOLS_MATE.slice(4));
  await expect(guest.region('Result')).toContainText(/You won.*Checkmate/);
  expect((await site.run('chess show 1')).live).toBe('on_chain');
});

test('a fallen flag is signed by its own client', async ({ site, browsers }) => {
  const [host, guest] = [await browsers.visit(), await browsers.visit()];
  await host.page.clock.install();
  await host.host('chess', 'White', 0, true);
  await guest.join(host.path);
  await alternate([host, guest], ['e2-e4', 'e7-e5']);
  await host.turn();
  await host.page.clock.fastForward(590_000);
  await expect(guest.region('Result')).toContainText(/You won.*Timeout/);
  expect((await site.run('chess show 1')).plies).toBe(2);
});
