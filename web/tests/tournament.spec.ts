// A club's night on a chain with a block each second.

import { prepareRush } from './support/busy';
import { OWNER, type Site, stop, TOKEN } from './support/site';
import { expect, test } from './support/test';
import type { Visitor } from './support/visitor';

test.use({ blockMs: 1_000 });

const WINDOW_MS = 120_000;

type Board = { white: string; game: number | null; result: string };
type Standing = { wallet: string; place: number; prize: string; withdrawn: boolean };

const show = (site: Site) => site.run('tournament show 1');

/** Makes a move at each board to which the app leads, and then resigns. It tells how many there were. */
async function playNight(site: Site, player: Visitor): Promise<number> {
  const [wallet, boards] = [await player.address(), new Set<number>()];
  const podium = player.page.getByRole('list', { name: 'Podium' });
  const turn = player.region('What is awaited').filter({ hasText: 'Your turn' });
  for (;;) {
    await expect(podium.or(turn)).toBeVisible({ timeout: 300_000 });
    if (await podium.isVisible()) return boards.size;
    const id = await player.id();
    if (boards.has(id)) {
      await player.press('Resign');
      await player.agree('Resign');
      await expect(player.page).not.toHaveURL(new RegExp(`/chess/${id}$`));
    } else {
      const isWhite = (await site.run(`chess show ${id}`)).white.wallet === wallet;
      await player.move(isWhite ? 'a2-a3' : 'a7-a6');
      boards.add(id);
      await expect(player.square(isWhite ? 'a3' : 'a6')).toHaveAccessibleName(/pawn/);
    }
  }
}

test('twelve play five rounds, one vanishes, and the pot is paid exactly', async ({ site, browsers }) => {
  // Two bots can finish a game while a spectator's page connects to it.
  browsers.excuse(/relay.*404/);
  const players = [await browsers.visit(), await browsers.visit(), await browsers.visit()];
  const [first] = players as [Visitor];
  await Promise.all(players.map(async (player) => (await player.go('/')).address()));
  const bots = await Promise.all(Array.from({ length: 9 }, () => site.player('bot')));
  await site.run(`admin game tournament --fee-account ${await first.address()} ${OWNER}`);
  const terms = '--swiss 5 --entry 10 --prizes 70,30 --clock 3m --increment 2s --starts-in 45s';
  const { contract, starts_ms: start } = await site.run(`tournament create chess ${terms} ${bots[0]?.key}`);
  const empty = await site.balance(contract);
  const fetched: [number, string][] = [];
  players[2]?.page.on('request', (request) => fetched.push([Date.now(), request.url()]));
  const programs = bots.map(({ key }, number) =>
    site.spawn(
      `bot chess --level ${number % 2 ? 'beginner' : 'casual'} --tournament 1 --max-stake 10 ${key}`,
      `bot-${number}`,
    ),
  );
  await Promise.all(
    players.map(async (player) => {
      await player
        .region('Tournaments')
        .getByRole('link', { name: /Chess Swiss/ })
        .click();
      await player.press('Enter for 10 UNIT');
      await player.sees('anyone can use an engine');
      await player.agree('Pay 10 UNIT');
      await player.sees('You are in.');
    }),
  );
  await expect.poll(async () => (await show(site)).entered).toBe(12);
  const [vanished] = programs.splice(8);
  if (vanished) await stop(vanished);
  await first.inspect();
  await players[1]?.go('/leaderboard');

  const starts = new Map<number, number>();
  const watch = async () => {
    const event = await show(site);
    if (event.round > 0 && !starts.has(event.round)) starts.set(event.round, event.deadline_ms - WINDOW_MS);
    return event.status;
  };
  const watcher = await (await browsers.visit()).go('/tournament/1');
  const look = async () => {
    await expect(watcher.region('Boards').getByRole('link')).toHaveCount(6);
    await watcher.inspect();
    await watcher.page.close();
  };
  const [played] = await Promise.all([
    Promise.all(players.map((player) => playNight(site, player))),
    expect.poll(watch, { timeout: 800_000, intervals: [2_000] }).toBe('ended'),
    look(),
  ]);
  // A page that is open needs no more of the app from its site, which may be down.
  expect(fetched.filter(([time, url]) => time > start && /\.(js|css|wasm)$/.test(url))).toEqual([]);
  expect(Math.min(...played)).toBeGreaterThanOrEqual(3);

  const event: { rounds: Board[][]; standings: Standing[] } = await show(site);
  expect(event.rounds).toHaveLength(5);
  expect(event.standings.filter((it) => it.withdrawn).map((it) => it.wallet)).toEqual([bots[8]?.address]);
  const paid = event.standings.reduce((sum, { prize }) => sum + Number(prize), 0);
  expect([paid, (await site.balance(contract)) - empty]).toEqual([expect.closeTo(117.6, 9), (24n * TOKEN) / 10n]);

  // The first round also waits for the one who has vanished.
  const { games } = await (
    await fetch(`${site.url}/api/games?game=chess&status=ended&at=${await site.height()}`)
  ).json();
  const endOf = ({ game }: Board): number => games.find(({ id }: { id: number }) => id === game)?.ended_ms ?? 0;
  const waits = [2, 3, 4].map(
    (round) => (starts.get(round + 1) ?? Number.NaN) - Math.max(...(event.rounds[round - 1] ?? []).map(endOf)),
  );
  console.log(`Rounds began ${waits.join(', ')} ms after the last game's end.`);
  for (const wait of waits) expect(wait).toBeLessThan(10_000);

  await first.inspect();
  await expect(
    (await first.go(`/player/${event.standings[0]?.wallet}`)).region('Tournaments and trophies'),
  ).toContainText('1st of 12');
  await first.inspect();

  await expect((await first.go('/operator')).region('Accounts')).toContainText('Tournaments–2.4 UNIT');
  await (await first.go('/wallet')).sees('Tournaments: you have 2.4 UNIT to withdraw');
  await first.press('Withdraw');
  await expect.poll(async () => (await site.balance(contract)) - empty).toBe(0n);
});

test('a tournament is announced, sponsored and left in the app', async ({ browsers }) => {
  const host = await (await browsers.visit()).go('/tournaments');
  await host.address();
  await host.page.getByLabel('Title').fill('<b>Friday</b> blitz');
  await host.page.getByLabel('Entry, in').fill('5');
  await host.page.getByLabel('Prizes').fill('60, 30');
  await host.press('Announce it');
  await host.sees('The prizes must add up to 100%');
  await host.inspect();
  await host.page.getByLabel('Prizes').fill('70, 30');
  await host.press('Announce it');
  await expect(host.page.getByRole('heading', { level: 1 })).toHaveText('<b>Friday</b> blitz');
  expect(await host.page.getByRole('alert').count()).toBe(0);
  await host.press('Enter for 5 UNIT');
  await host.inspect();
  await host.agree('Pay 5 UNIT');
  await host.sees('You are in.');
  await host.press('Add to the pot');
  await host.page.getByLabel('Your gift').fill('20');
  await host.agree('Give it');
  await host.sees('A pot of 25');
  await host.press('Leave');
  await host.sees('A pot of 20');
  await (await host.go('/')).sees('<b>Friday</b> blitz');
  await host.inspect();
});

test('Black registers a table for a White who has vanished, behind a distant node on a busy site', async ({
  site,
  browsers,
}) => {
  const [black, { key }] = [await browsers.visit(), await site.player('white')];
  const inRush = await prepareRush(site, black);
  const wallet = await (await black.go('/')).address();
  await site.run(`tournament create chess --round-robin --on-chain --window 5m --starts-in 40s ${key}`);
  await site.run(`tournament join 1 ${key}`);
  await (await black.go('/tournament/1')).press('Enter');
  await black.agree('Enter');
  await black.sees('You are in.');

  const board = async () => (await show(site)).rounds[0]?.[0];
  await inRush(() =>
    expect.poll(board, { timeout: 250_000, intervals: [3_000] }).toMatchObject({ black: wallet, game: 1 }),
  );
});
