// Measures the app. Run it through `scripts/bench --web`.

import { ApiPromise, Keyring, WsProvider } from '@polkadot/api';
import { playLong, ROUT } from '../tests/support/games';
import type { Site } from '../tests/support/site';
import { expect, test } from '../tests/support/test';
import type { Visitor } from '../tests/support/visitor';

test.use({ blockMs: 0 });

function report(what: string, times: number[], most: number): void {
  expect(Math.min(...times), `${what} was not noted for some move`).toBeGreaterThan(0);
  const sorted = times.toSorted((a, b) => a - b);
  const [median = 0, p95 = 0, longest = 0] = [0.5, 0.95, 1].map(
    (share) => sorted[Math.floor(share * (sorted.length - 1))],
  );
  console.log(`| ${what} | ${times.length} | ${[median, p95, longest].map((time) => time.toFixed(0)).join(' | ')} |`);
  expect.soft(p95, what).toBeLessThanOrEqual(most);
}

/** Has a page note when it is pressed, when it hears of a block or a letter, and when its pieces have changed and been drawn. */
async function time({ page }: Visitor) {
  await page.addInitScript(() => {
    const marks = { pressed: 0, block: 0, letter: 0, drawn: 0, pieces: '' };
    const now = () => performance.timeOrigin + performance.now();
    addEventListener(
      'pointerdown',
      ({ timeStamp }) => Object.assign(marks, { pressed: performance.timeOrigin + timeStamp, drawn: 0 }),
      true,
    );
    const Socket = WebSocket;
    class Timed extends Socket {
      constructor(url: string) {
        super(url);
        this.addEventListener('message', ({ data }) => {
          if (String(data).includes('chain_newHead')) marks.block = now();
          // The first byte of a relay's message tells a letter from a word.
          if (data.byteLength && new Uint8Array(data)[0] === 1) marks.letter = now();
        });
      }
    }
    new MutationObserver(() => {
      const pieces = [...document.querySelectorAll('.square:has(.piece)')]
        .map((square) => square.getAttribute('data-place'))
        .join();
      if (pieces !== marks.pieces) requestAnimationFrame(() => Object.assign(marks, { drawn: now() }));
      marks.pieces = pieces;
    }).observe(document, { childList: true, subtree: true });
    Object.assign(window, { marks, WebSocket: Timed });
  });
  return () => page.evaluate<{ pressed: number; block: number; letter: number; drawn: number }>('marks');
}

for (const isLive of [false, true]) {
  test(`moves ${isLive ? 'in a live game' : 'on the chain'}`, async ({ browsers }) => {
    const players = [await browsers.visit(), await browsers.visit()] as const;
    const clocks = [await time(players[0]), await time(players[1])] as const;
    await players[0].host('checkers', 'Black', 0, isLive);
    await players[1].join(players[0].path);
    const [own, arrived, theirs]: [number[], number[], number[]] = [[], [], []];
    for (const [ply, move] of ROUT.slice(0, -1).entries()) {
      const [mover, waiter] = ply % 2 ? ([1, 0] as const) : ([0, 1] as const);
      await players[mover].move(move);
      // The driver keeps still, as it shares the cores.
      await new Promise((resolve) => setTimeout(resolve, 700));
      await players[waiter].turn();
      const [made, seen] = [await clocks[mover](), await clocks[waiter]()];
      own.push(made.drawn - made.pressed);
      arrived.push(seen.letter - made.pressed);
      theirs.push(seen.drawn - (isLive ? made.pressed : seen.block));
    }
    console.log('| Time, ms | Moves | Median | 95th percentile | Longest |\n|---|--:|--:|--:|--:|');
    report("One's own move, from the press until it is drawn", own, 50);
    if (isLive) report('A live move, from the press until the other page has it', arrived, 50);
    report(
      `${isLive ? 'A live move, from the press' : 'A move, from its block'} until the other page draws it`,
      theirs,
      200,
    );
  });
}

test('cards in live solitaire', async ({ browsers }) => {
  const player = await (await browsers.visit()).go('/');
  await player.press('Deal');
  await expect(player.button('Hint')).toBeEnabled();
  const times: number[] = [];
  while (times.length < 24) {
    const drawn = player.page.evaluate(
      () =>
        new Promise<number>((resolve) => {
          const open = () => document.querySelector('[data-place="11"] .unseen')?.textContent;
          const [before, marks] = [open(), { pressed: 0 }];
          addEventListener('pointerdown', ({ timeStamp }) => Object.assign(marks, { pressed: timeStamp }), true);
          const observer = new MutationObserver(() => {
            if (open() === before) return;
            observer.disconnect();
            requestAnimationFrame(() => resolve(performance.now() - marks.pressed));
          });
          observer.observe(document, { childList: true, subtree: true, characterData: true });
        }),
    );
    await player.press(/^Draw/);
    times.push(await drawn);
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
  report('A card of live solitaire, from the press until it is drawn', times, 50);
});

/** Opens tables until there are so many, by sending the first one's call again. */
async function crowd(site: Site, call: string, count: number): Promise<void> {
  const api = await ApiPromise.create({ provider: new WsProvider(site.node), noInitWarn: true });
  const pair = new Keyring({ type: 'sr25519' }).addFromUri('//Bob');
  for (let sent = 0; sent < count; sent++)
    await api.tx(api.createType('Call', call)).signAndSend(pair, { nonce: -1, era: 0 });
  await api.disconnect();
}

test("the home page's requests", async ({ site, browsers }) => {
  // The second table's limits fit all later ones.
  for (const _ of [1, 2]) await site.run('chess create --suri //Bob');
  const { block } = await (await site.api()).rpc.chain.getBlock();
  const call = block.extrinsics.at(-1)?.method.toHex() ?? '';
  const counts = [];
  for (const [more, games] of [
    [98, 100],
    [900, 1_000],
  ] as const) {
    await crowd(site, call, more);
    expect((await site.run('chess list --limit 1')).games[0].id).toBe(games);
    const visitor = await (await browsers.visit()).go('/');
    await visitor.address();
    let requests = 0;
    visitor.page.on('websocket', (socket) => socket.on('framesent', () => requests++));
    await visitor.page.reload();
    await expect(visitor.region('Open tables')).toContainText(`Chess ${games}`);
    await new Promise((resolve) => setTimeout(resolve, 2_000));
    console.log(`Among ${games} games the home page makes ${requests} requests of the node.`);
    counts.push(requests);
    await visitor.page.close();
  }
  expect(counts[1]).toBe(counts[0]);
});

test('pages behind a node that is 150 ms away, and has pruned the game', async ({ site, browsers }) => {
  await playLong(site, 81);
  const { address } = await site.run('key show --suri //Dave');
  await site.outlastPruning();
  await site.kill();
  site.options += ' --latency 150ms';
  await site.start();
  const visitor = await (await browsers.visit()).go('/');
  await visitor.address();
  console.log('| Page | Shown after, ms: the median of 5 |\n|---|--:|');
  for (const [path, region, text] of [
    ['/chess/1', 'Moves', '41.'],
    ['/', 'Watch', 'Chess 1'],
    [`/player/${address}`, 'Games', 'Chess 1'],
  ] as const) {
    const times: number[] = [];
    while (times.length < 5) {
      await visitor.page.goto('about:blank');
      await visitor.go(path);
      const shown = await visitor.page.waitForFunction(
        ([region, text]) =>
          document.querySelector(`[aria-label="${region}"]`)?.textContent?.includes(text) && performance.now(),
        [region, text] as const,
      );
      times.push(Number(await shown.jsonValue()));
    }
    console.log(`| ${path} | ${times.toSorted((a, b) => a - b)[2]?.toFixed(0)} |`);
  }
});
