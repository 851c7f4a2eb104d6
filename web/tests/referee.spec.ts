// Refereed games as life interrupts them, on a chain with a block every 2 seconds.

import { alternate, FOOLS_MATE } from './support/games';
import { type Site, TOKEN } from './support/site';
import { expect, test } from './support/test';
import type { Visitor } from './support/visitor';

const BLOCK_MS = 2_000;
const sleep = (millis: number) => new Promise((resolve) => setTimeout(resolve, millis));

test.use({ blockMs: BLOCK_MS });

/** Starts a game for 10 a side, in which the first is White. */
async function sit([white, black]: [Visitor, Visitor], clock: string): Promise<void> {
  await (await white.go('/chess')).choose(clock);
  await white.host('chess', 'White', 10, true);
  await black.join(white.path, 10);
}

async function ending(site: Site) {
  await expect.poll(async () => (await site.run('chess show 1')).status).toBe('ended');
  return site.run('chess show 1');
}

async function secondsOf({ page }: Visitor, side: string): Promise<number> {
  const [minutes, seconds] = (await page.getByRole('timer', { name: `${side}'s clock` }).innerText()).split(':');
  return 60 * Number(minutes) + Number(seconds);
}

test('a flag is paid with both pages closed, and coming back changes nothing', async ({ site, browsers }) => {
  const [white, black] = [await browsers.visit(), await browsers.visit()];
  await sit([white, black], '1+0');
  await alternate([white, black], ['e2-e4', 'e7-e5', 'g1-f3']);
  await black.turn();
  const [path, wallet] = [white.path, await white.address()];
  const before = await site.balance(wallet);
  await black.page.close();
  await white.sees('Your opponent has left. Their clock runs on.');
  await expect(white.button('Take it to the chain')).toBeHidden();
  const left = await secondsOf(white, 'Black');
  await white.inspect();
  await expect.poll(() => secondsOf(white, 'Black')).toBeLessThan(left);
  const { deadline_ms: deadline } = await site.run('chess show 1');
  await white.page.close();

  await expect.poll(() => site.balance(wallet), { intervals: [100] }).toBe(before + (1_980n * TOKEN) / 100n);
  const wait = Date.now() - deadline;
  console.log(`The flag was paid ${wait} ms after it fell.`);
  expect(wait).toBeLessThan(2 * BLOCK_MS + 5_000);
  const back = await (await browsers.tab(black)).go(path);
  await expect(back.region('Result')).toContainText(/You lost.*On time/);
});

test('a mated player gains nothing by an empty transcript, and a second device sends none unasked', async ({
  site,
  browsers,
}) => {
  const [cheat, white] = [await site.player('cheat'), await browsers.visit()];
  await site.run(`chess create --live --side black --stake 10 --clock 10m ${cheat.key}`);
  await white.join('/chess/1', 10);
  for (const [mine, theirs] of [
    ['e2-e4', 'f6'],
    ['d2-d4', 'g5'],
  ] as const) {
    await white.move(mine);
    await expect.poll(async () => (await site.run('chess show 1')).turn).toBe('black');
    await site.run(`chess move 1 ${theirs} ${cheat.key}`);
  }
  await expect(site.runWithoutRelay(`chess settle 1 ${cheat.key}`, 'empty')).rejects.toThrow('played elsewhere');
  await white.turn();
  // The cheat's transcript is on its way to the block before the ruling's.
  await white.square('d1').click();
  const contest = site.runWithoutRelay(`chess settle 1 --yes ${cheat.key}`, 'empty');
  await expect.poll(() => site.rpc('author_pendingExtrinsics'), { intervals: [20] }).not.toEqual([]);
  await white.square('h5').click();
  await white.sees(/You w[io]n.*(heckmate|imeout)/);
  await white.page.close();
  await contest;
  expect(await ending(site)).toMatchObject({ winner: 'white' });
});

test('a game with no first move is called off in a minute', async ({ site, browsers }) => {
  const [white, black] = [await browsers.visit(), await browsers.visit()];
  await sit([white, black], '10+0');
  await white.page.close();
  await expect(black.region('What is awaited')).toContainText(/the game is called off\.0:\d\d/);
  await black.inspect();
  expect(await ending(site)).toMatchObject({ winner: null, ending: 'aborted' });
  await expect(black.region('Result')).toContainText('Called off');
});

test('a frozen page, a killed site, a changed clock and a second browser cost only what they should', async ({
  site,
  browsers,
}) => {
  browsers.excuse(/WebSocket|ERR_CONNECTION/);
  const [white, black] = [await browsers.visit(), await browsers.visit()];
  await white.page.addInitScript(() => {
    const request = async () => {
      document.documentElement.dataset.awake = 'yes';
      return { release: async () => delete document.documentElement.dataset.awake };
    };
    Object.defineProperty(navigator, 'wakeLock', { value: { request } });
  });
  await sit([white, black], '10+0');
  await alternate([white, black], FOOLS_MATE.slice(0, 2));
  await white.turn();
  await expect(white.page.locator('html')).toHaveAttribute('data-awake');
  const truth = async (side: string) => (await site.run('chess show 1'))[side].time_left_ms / 1_000;

  const debug = await white.page.context().newCDPSession(white.page);
  await debug.send('Debugger.enable');
  await debug.send('Debugger.pause');
  await sleep(30_000);
  await debug.send('Debugger.resume');
  await white.move(FOOLS_MATE[2] ?? '');
  await black.turn();
  const frozen = await truth('white');
  expect(frozen).toBeLessThan(575);
  expect(frozen).toBeGreaterThan(540);

  const before = await truth('black');
  await site.kill();
  await black.sees('The site cannot be reached. If it is down, the clocks stand.');
  await black.inspect();
  await sleep(30_000);
  await site.start();
  await expect(black.region('What is awaited')).toHaveText('Your turn');
  await black.move(FOOLS_MATE[3] ?? '');
  await white.turn();
  expect(before - (await truth('black'))).toBeLessThan(15);

  await white.page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 3_600_000;
  });
  await alternate([white, black], FOOLS_MATE.slice(4, 6));
  expect(frozen - (await secondsOf(white, 'White'))).toBeLessThan(30);

  const { path } = white;
  const backup = await white.backUp();
  await white.page.close();
  const second = await (await browsers.visit()).go('/wallet');
  await second.address();
  await second.page.getByLabel('Restore a backup').setInputFiles(backup.path);
  await second.sees('restored');
  await alternate([await second.go(path), black], FOOLS_MATE.slice(6));
  expect(await ending(site)).toMatchObject({ winner: 'black', ending: 'checkmate', live: 'off_chain' });
});
