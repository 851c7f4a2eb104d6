import { checkFairness } from './support/fairness';
import type { Site } from './support/site';
import { expect, test } from './support/test';
import type { Visitor } from './support/visitor';

/** Fills a ranked battle with five from the terminal. */
async function fill(site: Site, id: number): Promise<void> {
  const keys = await Promise.all(['a', 'b', 'c', 'd', 'e'].map(async (name) => (await site.player(name)).key));
  for (const step of ['join', 'reveal'])
    await Promise.all(keys.map((key) => site.run(`gangwars ${step} ${id} ${key}`)));
}

/** Has a page see each block's effects well before it learns that its own transaction was in it. */
function delayFates({ page }: Visitor): Promise<void> {
  return page.routeWebSocket(/./, (socket) => {
    const node = socket.connectToServer();
    socket.onMessage((message) => {
      if (String(message).includes('"chain_getBlock"')) setTimeout(() => node.send(message), 1_000);
      else node.send(message);
    });
  });
}

test('a ranked battle is entered, watched and paid, and its crates are given and spent', async ({ site, browsers }) => {
  const player = await (await browsers.visit()).go('/gangwars');
  await player.page.getByRole('link', { name: /^Go to it/ }).click();
  await player.press('Get my fighter');
  await expect(player.button('Enter the battle')).toBeVisible();
  await player.inspect();
  await player.press('Enter the battle');
  await expect(player.button('Leave the table')).toBeVisible();
  const { path } = player;
  await player.page.goto('about:blank');
  await fill(site, 1);
  await delayFates(player);
  await player.go(path);

  await player.press('Pause');
  await expect.poll(async () => (await site.run('gangwars show 1')).status).toBe('ended');
  await player.page.getByRole('slider').fill('2');
  await expect(player.region('Narration')).toContainText('Round 2');
  await expect(player.region('Result')).toBeHidden();
  await player.inspect();
  await player.choose('8×');
  await player.press('Play');
  await expect(player.region('Result')).toContainText(/gang (won|lost).*Points \+\d+.*Your loot/);
  await player.inspect();
  await checkFairness(site, await browsers.visit(), path, 'gangwars');

  const friend = await (await browsers.visit()).go('/gangwars');
  await player.page.getByRole('link', { name: 'See your crates' }).click();
  await player
    .button(/^Give crate/)
    .first()
    .click();
  await player.page.getByLabel('To this address').fill(await friend.address());
  await player.agree('Give it');
  await expect(friend.region('Crates').getByRole('listitem')).toHaveCount(1);
  await friend.page.getByRole('link', { name: /^Go to it/ }).click();
  await friend.press('Get my fighter');
  await friend.page.getByRole('group', { name: 'Spend a crate' }).getByRole('radio').last().check();
  await friend.press('Enter the battle');
  await expect(friend.page.getByRole('list', { name: 'Fighters' })).toContainText('+');
  expect((await site.run(`gangwars crates ${await friend.address()}`)).crates).toEqual([]);
});

test('one person has a ranked battle on a quiet site, by being ready or at its announced time', async ({
  site,
  browsers,
}) => {
  const player = await browsers.visit();
  for (const id of [1, 2]) {
    await (await player.go('/gangwars')).page.getByRole('link', { name: /^Go to it: 0 of/ }).click();
    await player.press('Get my fighter');
    await player.press('Enter the battle');
    await player.sees(/It starts in [45]:\d\d.*3 times a day/);
    if (id === 1) {
      await player.inspect();
      await player.press('I am ready');
    } else {
      await player.go('/leaderboard');
      await site.rpc('dev_advanceTime', 300_000);
    }
    await expect.poll(async () => (await site.run(`gangwars show ${id}`)).reported).toBe(true);
  }
  const { seats } = await site.run('gangwars show 2');
  expect(seats.map(({ revealed }: { revealed: boolean }) => revealed)).toEqual(Array(6).fill(true));
  await expect(player.page.getByRole('row')).toHaveCount(2);
  await expect((await player.go('/gangwars')).region('Crates').getByRole('listitem').nth(1)).toBeVisible();
});

test('one press starts a casual battle with bots', async ({ browsers }) => {
  const player = await (await browsers.visit()).go('/');
  await player.press('Start a fight');
  await player.choose('8×');
  await expect(player.region('Result')).toContainText(/gang (won|lost).*no points/);
});
