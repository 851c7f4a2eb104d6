import { once } from 'node:events';
import { chmod, copyFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { checkFairness } from './support/fairness';
import { race } from './support/games';
import { expect, test } from './support/test';

test('two browsers and two terminals race for a stake, over a reload before the first roll', async ({
  site,
  browsers,
}) => {
  const [host, guest] = [await (await browsers.visit()).go('/rhascau'), await browsers.visit()];
  await host.page.getByLabel('Stake, in').fill('5');
  await host.openTable();
  await expect(host.page.getByRole('dialog')).toContainText('collude');
  await host.agree(/^Stake/);
  await host.id();
  await host.inspect();
  await guest.join(host.path, 5);
  // The host is away while the table fills.
  await host.page.goto('about:blank');
  for (const name of ['one', 'two']) {
    const { key } = await site.player(name);
    await site.run(`rhascau join 1 --stake 5 ${key}`, name);
    site.spawn(`bot rhascau --games 1 ${key}`, name);
  }
  await host.go(guest.path);
  await Promise.all([race(host, '.side .primary'), guest.page.reload()]);
  await host.inspect();

  await Promise.all([race(host), race(guest)]);
  for (const racer of [host, guest]) {
    await expect(racer.region('Result')).toContainText(
      /a full lap.*(You gain 14\.7|You lose your stake of 5) UNIT.*Points \+\d+/,
    );
    expect((await site.run(`rank ${await racer.address()}`)).points).toBeGreaterThanOrEqual(100);
  }
  await host.inspect();
  await checkFairness(site, await browsers.visit(), host.path, 'rhascau');
});

test.describe('with no stake', () => {
  test.use({ blockMs: 0 });

  test('a race begun in the browser is finished in the terminal, from the backup', async ({ site, browsers }) => {
    const racer = await (await browsers.visit()).go('/rhascau');
    await racer.openTable();
    await racer.id();
    for (const name of ['one', 'two', 'three']) {
      const { key } = await site.player(name);
      await site.run(`rhascau join 1 ${key}`, name);
      site.spawn(`bot rhascau --games 1 ${key}`, name);
    }
    await race(racer, '.log p:nth-child(6)');
    const wallet = await racer.address();
    const backup = await racer.backUp();
    const burners = join(site.folder, 'moved', 'burners');
    await mkdir(burners, { recursive: true });
    await copyFile(backup.path, join(burners, backup.name));
    await chmod(join(burners, backup.name), 0o600);
    await racer.page.close();

    expect(await once(site.spawn(`bot rhascau --games 1 --wallet ${wallet}`, 'moved'), 'exit')).toEqual([0, null]);
    expect((await site.run('rhascau show 1')).ending).toBe('full_lap');
    await expect.poll(async () => (await site.run(`rank ${wallet}`)).points).toBeGreaterThanOrEqual(100);
  });

  test('a turn is composed with a skill and undone, the others are played out, and one can come back', async ({
    site,
    browsers,
  }) => {
    const racer = await (await browsers.visit(site.url, { reducedMotion: 'no-preference' })).go('/');
    await racer.press('Race the bots');
    const move = racer.region('Your move');
    await expect(racer.page.locator('.landing').first()).toBeVisible();
    await racer.press(/^Destroy/);
    await racer.page.getByRole('group', { name: 'Track' }).getByLabel(/^B1/).click();
    await racer.press(/^Move A2/);
    await expect(racer.button(/^B1/)).toHaveAccessibleName('B1, in its base');
    await expect(racer.page.getByRole('img', { name: 'B1 was destroyed here' })).toBeVisible();
    await racer.inspect();
    await racer.press('Undo');
    await expect(racer.button(/^B1/)).toHaveAccessibleName('B1, 0 tiles along');
    await expect(move).toContainText('You rolled');
    await race(racer, '.base.seat-2.moving');
    await expect(racer.button(/^Dash/)).toContainText(/Waits for your turn|Ready in/);

    await race(racer, '.landing');
    await site.rpc('dev_advanceTime', 700_000);
    await racer.press('Come back');
    await expect(move).toBeVisible();
  });
});

test('a racer is asked before calling the race off, and is warned when their time is up', async ({
  site,
  browsers,
}) => {
  await site.ignoreHalts('rhascau');
  const racer = await browsers.visit();
  await racer.go('/rhascau');
  await racer.openTable();
  await racer.id();
  for (const name of ['Bob', 'Dave', 'Eve']) await site.run(`rhascau join 1 --suri //${name}`);
  await racer.sees(/Waiting for [23] players/);
  await site.rpc('dev_advanceTime', 700_000);
  await racer.press('End the race');
  await expect(racer.page.getByRole('dialog')).toContainText('cannot go on without them');
  await racer.agree('Not now');
  for (const name of ['Bob', 'Dave', 'Eve']) await site.run(`rhascau reveal 1 --suri //${name}`).catch(() => undefined);
  await racer.sees('Your turn');
  await site.rpc('dev_advanceTime', 700_000);
  await racer.sees('Your time is up. Move before');
  await expect(racer.page).toHaveTitle(/Time is up/);
});
