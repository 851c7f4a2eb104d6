// Two who want to play each other get one game, and nothing is staked before all are there.

import type { Site } from './support/site';
import { expect, test } from './support/test';
import type { Visitor } from './support/visitor';

/** Each of a game's tables, the oldest first, as its status or its ending. */
async function tables(site: Site, kind = 'chess'): Promise<string[]> {
  const [route, at] = [`${site.url}/api/games?game=${kind}`, await site.height()];
  const read = async (status: string) => (await (await fetch(`${route}&status=${status}&at=${at}`)).json()).games;
  const games = (await Promise.all(['open', 'playing', 'ended'].map(read))).flat();
  return games.sort((a, b) => a.id - b.id).map(({ status, ending }) => ending ?? status);
}

const atOnce = (players: Visitor[], act: (player: Visitor) => Promise<unknown>) => Promise.all(players.map(act));

const meetAt = (players: Visitor[], path: string) =>
  atOnce(players, ({ page }) => expect(page).toHaveURL(new RegExp(`#${path}$`)));

async function callOff(player: Visitor): Promise<void> {
  await player.press('Call it off');
  await expect(player.region('Result')).toBeVisible();
}

/** Fills in a game's form, and agrees to its stake. */
async function ask(player: Visitor, path: string, choices: string[], press: string, stake = 0): Promise<void> {
  await player.go(path);
  for (const choice of choices) await player.choose(choice);
  if (stake > 0) await player.page.getByLabel('Stake, in').fill(String(stake));
  await player.press(press);
  if (stake > 0) await player.agree(/^Stake/);
}

test('two quick games at once are one game, and so are two rematches', async ({ site, browsers }) => {
  const players = [await browsers.visit(), await browsers.visit()] as [Visitor, Visitor];
  await atOnce(players, async (player) => (await player.go('/')).address());
  await atOnce(players, (player) => player.region('Chess').getByRole('button', { name: 'Quick game' }).click());
  await meetAt(players, '/chess/1');
  await callOff(players[0]);
  await atOnce(players, (player) => player.press(/ematch$/));
  await meetAt(players, '/chess/2');
  expect(await tables(site)).toEqual([expect.any(String), 'playing']);
  const [first, second] = [await site.run('chess show 1'), await site.run('chess show 2')];
  expect([second.white.wallet, second.live, second.ranked]).toEqual([first.black.wallet, 'off_chain', true]);
});

test("a friend's link is listed nowhere, outlasts a reload, and is no stranger's", async ({ site, browsers }) => {
  const [host, friend, stranger] = [await browsers.visit(), await browsers.visit(), await browsers.visit()];
  site.spawn(`bot chess --max-stake 5 --min-increment 0s ${(await site.player('bot')).key}`, 'bot');
  await host.callSelf('Hilda');
  await ask(host, '/chess', ['White'], 'Get a link', 5);
  const link = await host.page.getByLabel('Send this link').inputValue();
  await host.inspect();
  await host.page.reload();
  await host.sees('Waiting for a friend');
  await ask(stranger, '/chess', ['Anyone'], 'Find a game', 5);
  await expect((await friend.go('/')).region('Open tables').getByRole('link', { name: /Here now/ })).toHaveCount(1);
  await expect(friend.region('Open tables')).not.toContainText('Hilda');
  expect(await tables(site)).toEqual([]);

  await host.go('/leaderboard');
  await host.inspect();
  await friend.page.goto(link);
  await friend.sees(/you have black · for 5 UNIT.*Hilda/);
  await friend.inspect();
  await friend.press('Play');
  await expect(friend.page.getByRole('dialog')).toContainText(`Hilda ${await host.address()}`);
  await friend.inspect();
  await friend.agree('Stake 5 UNIT');
  await meetAt([host, friend], '/chess/1');
  expect((await site.run('chess show 1')).invited).toEqual([await friend.address()]);
  await stranger.sees('Looking for an opponent');
  await stranger.inspect();

  // A seat that is taken by hand, even in another tab, ends the wait.
  await (await browsers.tab(stranger)).host('checkers', 'Black');
  await expect(stranger.button('Find a game')).toBeVisible();
});

test("a slow game's link works while its host is away", async ({ site, browsers }) => {
  const [host, friend] = [await browsers.visit(), await browsers.visit()];
  await ask(host, '/checkers', ['3 days', 'Casual', 'Black'], 'Get a link');
  const link = await host.page.getByLabel('Send this link').inputValue();
  await host.page.close();
  await expect.poll(async () => (await site.run('players')).players).toEqual([]);
  await friend.page.goto(link);
  await friend.press('Play');
  await friend.sees('Reserved for');
  await friend.page.close();

  const back = await (await browsers.tab(host)).go('/');
  await back.region('A seat for you').getByRole('link').click();
  await back.press('Join');
  await back.move('11-15');
  await expect.poll(() => site.run('checkers show 1')).toMatchObject({ plies: 1, ranked: false });
});

test('a challenge is seen on any page, and only the same terms are the rematch', async ({ site, browsers }) => {
  const [ann, ben] = [await (await browsers.visit()).callSelf('Ann'), await (await browsers.visit()).callSelf('Ben')];
  await ann.go('/players');
  await expect(ann.region('Online')).toContainText('Ben');
  await ann.page.getByLabel('Search by name').fill('be');
  await ann.region('Found').getByRole('link', { name: 'Ben' }).click();
  await ann.page.getByRole('link', { name: 'Challenge' }).click();
  await ann.inspect();
  await ask(ann, ann.path, [], 'Send the challenge', 5);
  await expect((await ben.go('/wallet')).region('Challenge')).toContainText(/Ann challenges you to Chess.*for 5 UNIT/);
  await ben.inspect();
  await ben.press('Accept');
  await ben.agree('Stake 5 UNIT');
  await meetAt([ann, ben], '/chess/1');
  await callOff(ann);

  await ann.go('/chess');
  await ann.page.getByLabel('Their name').fill('ben');
  await ask(ann, '/chess', [], 'Send the challenge', 200);
  await expect(ben.region('Challenge')).toContainText('for 200 UNIT');
  await site.run(`chess create --stake 200 --opponent Ben --suri //Bob`);
  await expect(ben.region('A seat for you')).toBeVisible();
  await expect(ben.button('Rematch')).toBeVisible();
  await ben.press('Decline');
  await ann.sees('Ben has declined');

  await ben.press('Rematch');
  await ben.agree('Stake 5 UNIT');
  await (await ann.go('/chess/1')).press('Accept the rematch');
  await ann.agree('Stake 5 UNIT');
  await meetAt([ann, ben], '/chess/3');
});

test('a rematch of a game from a set position begins there, and is casual', async ({ site, browsers }) => {
  const [player, fen] = [await (await browsers.visit()).callSelf('Ann'), 'B:W21,22:B9,10'];
  await site.run(`checkers create --fen ${fen} --opponent Ann --suri //Bob`);
  await (await player.go('/checkers/1')).press('Join');
  await player.agree('Sit down');
  await callOff(player);
  await player.press('Rematch');
  await player.sees('to come online');
  const [first, second] = [await site.run('checkers show 1'), await site.run('checkers rematch 1 --suri //Bob')];
  await meetAt([player], '/checkers/2');
  expect([second.fen, second.ranked, second.black.wallet]).toEqual([first.fen, false, first.white.wallet]);
});

test('a host who vanishes with the table open gets the stake back, and is held back', async ({ site, browsers }) => {
  const [host, guest] = [await browsers.visit(), await browsers.visit()];
  const joining = Promise.withResolvers<void>();
  // The guest hears of the table not at all, as if its host had gone at once.
  await guest.page.routeWebSocket(/match/, (socket) => {
    const matchmaker = socket.connectToServer();
    matchmaker.onMessage((view) => (String(view).includes('"id":1') ? joining.resolve() : socket.send(view)));
  });
  await ask(host, '/chess', ['Anyone'], 'Find a game', 5);
  await host.sees('Looking for an opponent');
  await ask(guest, '/chess', ['Anyone'], 'Find a game', 5);
  await joining.promise;
  await host.page.close();
  await guest.sees('did not come. Nothing is staked');
  await guest.sees('Looking for an opponent');
  expect(await tables(site)).toEqual(['open']);

  const back = await (await browsers.tab(host)).go('/leaderboard');
  await back.sees('its table is closed and any stake is back');
  await expect.poll(() => tables(site)).toEqual(['cancelled']);
  await ask(back, '/chess', ['Anyone'], 'Find a game');
  await back.sees('You left a match lately');
});

test('a staked race opens only once its four are there', async ({ site, browsers }) => {
  const [host, sleeper] = [await browsers.visit(), await browsers.visit()];
  await ask(host, '/rhascau', [], 'Get a link', 5);
  const link = await host.page.getByLabel('Send this link').inputValue();
  let isAsleep = false;
  await sleeper.page.routeWebSocket(/match/, (socket) => {
    const site = socket.connectToServer();
    socket.onMessage((message) => isAsleep || site.send(message));
  });
  await sleeper.page.goto(link);
  await sleeper.press('Play');
  await sleeper.agree(/^Stake/);
  await host.sees('2 of 4 are here');
  isAsleep = true;
  const racers = [await site.player('one'), await site.player('two')];
  const seated = Promise.all(
    racers.map(({ key }, home) => site.run(`rhascau accept ${link} --stake 5 ${key}`, `${home}`)),
  );
  await expect(host.region('Meeting').getByRole('link')).toHaveCount(2);
  await expect(host.region('Meeting').locator(`[href$="${await sleeper.address()}"]`)).toBeHidden();
  await host.sees('3 of 4 are here');
  await host.inspect();
  expect(await tables(site, 'rhascau')).toEqual([]);

  isAsleep = false;
  await seated;
  await meetAt([host, sleeper], '/rhascau/1');
  await expect.poll(async () => (await site.run('rhascau show 1')).phase).toBe('link');
  expect(await tables(site, 'rhascau')).toEqual(['playing']);
});

test("the bots' limits are told before a table is paid for, and at one that waits", async ({ site, browsers }) => {
  const player = await (await browsers.visit()).go('/chess');
  await player.choose('3 days');
  await player.choose('A bot');
  await expect(player.page.getByRole('radio', { name: '3 days' })).toBeHidden();
  await player.choose('Other');
  await player.page.getByLabel('Minutes each').fill('4320');
  await player.press('Play the bot');
  await player.sees('The bots take no clock above a day');
  for (let id = 1; id <= 5; id++) {
    await ask(player, '/chess', ['A bot', 'White', '1 day'], 'Play the bot');
    await meetAt([player], `/chess/${id}`);
    await player.turn();
  }
  await ask(player, '/chess', ['A bot'], 'Play the bot');
  await player.sees('5 games with the bots at once; finish or resign one first');
  expect(await tables(site)).toEqual(Array(5).fill('playing'));

  await ask(player, '/rhascau', ['An open table', 'Casual'], 'Open a table');
  await expect(player.region('Lobby')).toContainText('finish or resign one first');
  await expect(player.button('Fill with bots')).toBeHidden();
  await callOff(await player.go('/chess/1'));
  await (await player.go('/rhascau/1')).press('Fill with bots');
  await expect(player.region('Lobby')).toBeHidden();
});

test('a guest has a friendly name, no name is more than text, and the owner can remove one', async ({
  site,
  browsers,
}) => {
  browsers.excuse(/409/);
  const [guest, owner] = [await browsers.visit(), await (await browsers.visit()).callSelf('Olive')];
  await guest.go(`/player/${await (await guest.go('/')).address()}`);
  const heading = guest.page.getByRole('heading', { level: 1 });
  await expect(heading).toHaveText(/^[A-Z][a-z]+[A-Z][a-z]+\d* SER$/);
  await guest.press('Change my name');
  for (const [name, why] of [
    ['<img src=x>', 'only the letters'],
    ['0live', 'begins with a letter'],
    ['\u202eevilO', 'only the letters'],
    ['OIive', 'one that looks like it'],
    ['\u041elive', 'only the letters'],
    ['Sep1a', 'could pass for'],
  ] as const) {
    await guest.page.getByLabel('Name', { exact: true }).fill(name);
    await guest.agree('Save');
    await expect(guest.page.getByRole('dialog').getByRole('alert')).toContainText(why);
  }
  await guest.inspect();
  await guest.callSelf('WWWWWWWWWWWWWWWWWWWW');
  await guest.inspect();
  await guest.host('chess', 'White');
  await site.run('name DeepInk --bot --suri //Bob');
  await site.run('chess join 1 --suri //Bob');
  await guest.sees(/DeepInkBot/);
  await guest.move('e2-e4');
  await guest.sees('Waiting for DeepInk (bot)');
  await guest.inspect();
  expect((await guest.download('Save PGN')).text).toMatch(/\[White "W{20}"\]\n\[Black "DeepInk"\]/);

  await (await owner.go('/operator')).page.getByLabel('A name to remove').fill('deepink');
  await owner.press('Remove it');
  await owner.sees('That player is now called');
  await expect(guest.page.locator('main')).not.toContainText('DeepInk');
});
