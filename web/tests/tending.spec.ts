// What one browser owes to all its tabs and all its games.

import { expect, test } from './support/test';
import { intercept } from './support/traffic';

const LAN = 'club.test';

test.use({
  launchOptions: {
    executablePath: process.env.CHROMIUM,
    args: ['--disable-gpu', `--host-resolver-rules=MAP ${LAN} 127.0.0.1`],
  },
});

test('over plain HTTP one tab signs at a time, and a tab that closes lets the other go on', async ({
  site,
  browsers,
}) => {
  const rival = await site.player('rival');
  const first = await browsers.visit(site.url.replace('127.0.0.1', LAN));
  const second = await browsers.tab(first);
  const sent = new Set<string>();
  let gate: PromiseWithResolvers<void> | undefined;
  for (const tab of [first, second]) {
    await intercept(tab, (message) => {
      sent.add(JSON.parse(message).params[0]);
      return tab === first && gate?.promise;
    });
  }
  await first.host('chess', 'White', 10);
  expect(await first.page.evaluate(() => navigator.locks)).toBeUndefined();
  await site.run(`chess join 1 --stake 10 ${rival.key}`);
  await second.go(first.path);
  for (const tab of [first, second]) {
    await tab.turn();
    await tab.square('e2').click();
  }
  sent.clear();
  await Promise.all([first.square('e4').click(), second.square('e3').click()]);
  await Promise.any([first, second].map((tab) => tab.sees('The game has moved on')));
  expect(sent.size).toBe(1);

  await site.run(`chess move 1 e5 ${rival.key}`);
  gate = Promise.withResolvers();
  await first.move('d2-d4');
  await expect.poll(() => sent.size).toBe(2);
  await second.move('d2-d4');
  await first.page.close();
  await expect.poll(async () => (await site.run('chess show 1')).plies).toBe(3);
  expect(sent.size).toBe(2);
});

test.describe('with no stake', () => {
  test.use({ blockMs: 0 });

  test('a game is tended however many have come after it', async ({ site, browsers }) => {
    const [player, rival] = [await browsers.visit(), await site.player('rival')];
    await player.host('chess', 'White');
    const [wallet, { text }] = [await player.address(), await player.backUp()];
    await player.page.goto('about:blank');
    const key = `--suri 0x${JSON.parse(text).guest}`;
    await site.run(`chess join 1 ${rival.key}`);
    for (let count = 0; count < 130; count++) await site.run(`chess create ${key}`, 'own');
    for (let id = 2; id < 132; id++) await site.run(`chess leave ${id} ${key}`, 'own');

    await player.go('/');
    // The second time, the browser remembers it.
    for (const _ of ['read', 'remembered']) {
      await expect(player.region('Your games').getByRole('link').first()).toContainText('Your turn');
      await expect(player.page).toHaveTitle(/Your turn/);
      await player.page.reload();
    }
    expect((await site.run('chess show 1')).white.wallet).toBe(wallet);
  });
});
