// How long the app waits for a node that is far away, as counts that no machine's speed changes.

import { gzipSync } from 'node:zlib';
import { playLong } from './support/games';
import { expect, test } from './support/test';
import { countTrips } from './support/traffic';

const MOST_TRIPS = 4;

test.use({ blockMs: 0 });

/** A busy machine can split a round trip in two, and never join two, so the fewest is the truest. */
async function hold(what: string, count: (quietMs: number, attempt: number) => Promise<number>): Promise<void> {
  let fewest = Number.POSITIVE_INFINITY;
  for (let attempt = 0; attempt < 3 && fewest > MOST_TRIPS; attempt++)
    fewest = Math.min(fewest, await count(1_000 << attempt, attempt));
  console.log(`${what} takes ${fewest} serial round trips.`);
  expect.soft(fewest, what).toBeGreaterThan(0);
  expect.soft(fewest, what).toBeLessThanOrEqual(MOST_TRIPS);
}

test('a long game, the home page and a profile each take four round trips at most', async ({ site, browsers }) => {
  await playLong(site, 81);
  await site.run('chess resign 1 --suri //Bob');
  await site.run('checkers create --suri //Bob');
  const { address } = await site.run('key show --suri //Dave');
  await expect.poll(async () => (await site.run('chess show 1')).reported).toBe(true);
  await site.outlastPruning();

  const visitor = await (await browsers.visit()).go('/');
  await visitor.address();
  const count = await countTrips(visitor);
  const pages = {
    "A game's page at 81 plies": ['/chess/1', () => expect(visitor.region('Moves')).toContainText('41.')],
    'The home page': [
      '/',
      async () => {
        await expect(visitor.button('Deal')).toBeEnabled();
        await expect(visitor.region('Open tables')).toContainText('Checkers 1');
        await expect(visitor.region('Watch')).toContainText('Chess 1');
      },
    ],
    'A profile': [`/player/${address}`, () => visitor.sees(/\d+ points.*1216.*Chess 1/)],
  } as const;
  for (const [what, [path, isShown]] of Object.entries(pages)) {
    await hold(what, async (quietMs) => {
      await visitor.page.goto('about:blank');
      return count(() => visitor.go(path).then(isShown), quietMs);
    });
  }
});

test('a move on the chain takes four round trips at most', async ({ site, browsers }) => {
  const player = await browsers.visit();
  const count = await countTrips(player);
  await player.host('chess', 'White');
  await site.run('chess join 1 --suri //Dave');
  await hold('A move', async (quietMs, attempt) => {
    const file = 'abc'[attempt];
    await player.turn();
    const trips = await count(async () => {
      await player.move(`${file}2-${file}3`);
      await expect(player.region('What is awaited')).not.toContainText('Your turn');
      await expect(player.page.locator('.board.pending')).toBeHidden();
    }, quietMs);
    await site.run(`chess move 1 ${file}6 --suri //Dave`);
    return trips;
  });
});

test('the home page is read after 200 KB, and a first move is made after 650 KB', async ({ site, browsers }) => {
  await site.run('checkers create --suri //Bob');
  const visitor = await browsers.visit();
  const sizes = new Map<string, number>();
  const total = () => [...sizes.values()].reduce((sum, size) => sum + size);
  const core = Promise.withResolvers<void>();
  await visitor.page.route(/assets.(core|shell)/, (route) => core.promise.then(() => route.continue()));
  visitor.page.on('response', async (response) => {
    const body = await response.body().catch(() => '');
    sizes.set(response.url(), Math.min(body.length, gzipSync(body).length));
  });
  await visitor.go('/');
  await expect(visitor.region('Open tables')).toContainText('Checkers 1');
  await visitor.inspect();
  const read = total();

  core.resolve();
  await visitor.address();
  await visitor.join('/checkers/1');
  await site.run('checkers move 1 11-15 --suri //Bob');
  await visitor.move('23-18');
  await expect.poll(async () => (await site.run('checkers show 1')).plies).toBe(2);
  console.log(`Gzipped, ${read} bytes come before the home page is read, and ${total()} before a first move.`);
  expect(read).toBeLessThanOrEqual(200_000);
  expect(total()).toBeLessThanOrEqual(650_000);
});
