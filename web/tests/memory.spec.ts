// What the site remembers after its node has forgotten it, and lists that hide nothing.

import { setTimeout } from 'node:timers/promises';
import { prepareRush } from './support/busy';
import { FOOLS_MATE } from './support/games';
import { BLOCK_MS, OWNER, type Site } from './support/site';
import { expect, test } from './support/test';

/** Has Dave mate Bob from a terminal, for a stake of 10. */
async function mate(site: Site): Promise<void> {
  await site.run('chess create --stake 10 --suri //Bob');
  await site.run('chess join 1 --stake 10 --suri //Dave');
  for (const [ply, move] of FOOLS_MATE.entries())
    await site.run(`chess move 1 ${move.replace('-', '')} --suri ${ply % 2 ? '//Dave' : '//Bob'}`);
  await expect.poll(async () => (await site.run('chess show 1')).reported).toBe(true);
}

test('a game that the node has pruned is shown, charted and exported, and a false one is noticed', async ({
  site,
  browsers,
}) => {
  await mate(site);
  await site.outlastPruning();
  const visitor = await (await browsers.visit()).go('/chess/1');
  await expect(visitor.region('Moves')).toContainText('Qh4#');

  await visitor.go(`/player/${(await site.run('key show --suri //Dave')).address}`);
  await expect(visitor.region('Ranked games')).toContainText('1216');
  await expect(visitor.region('Games')).toContainText('Chess 1');
  await visitor.inspect();
  await visitor.press('Save games of Chess as PGN');
  await visitor.inspect();
  await visitor.page.getByLabel('To this day').fill('2001-01-01');
  await visitor.press('Save PGN');
  await visitor.sees('No such game has been played');
  await visitor.page.getByLabel('To this day').fill('');
  expect((await visitor.download('Save PGN')).text).toBe((await site.run('chess export --all')).record);

  await visitor.page.route('**/api/games/*/*', async (route) => {
    const [told, lie] = ['a7a6', 'a7a5'].map((move) => Buffer.from(move).toString('hex'));
    await route.fulfill({ body: (await (await route.fetch()).text()).replace(`${told}`, `${lie}`) });
  });
  await visitor.go('/chess/1');
  await visitor.page.reload();
  await visitor.sees('does not lead to the position');

  await visitor.page.route('**/api/**', (route) => route.fulfill({ status: 503 }));
  await visitor.page.reload();
  await visitor.sees('Only an archive node, or a site that saw the game');
  await expect(visitor.region('Result')).toContainText('checkmate', { ignoreCase: true });
  await visitor.inspect();
});

test('a list keeps up on a site where every block changes it', async ({ site, browsers }) => {
  const visitor = await browsers.visit();
  const inRush = await prepareRush(site, visitor);
  await (await visitor.go('/checkers')).address();
  await visitor.page.route('**/api/games?*', async (route) => {
    await setTimeout(8 * BLOCK_MS);
    await route.continue();
  });
  await inRush(() => expect(visitor.region('Open tables')).toContainText(/Checkers \d\d/));
  await visitor.page.unrouteAll({ behavior: 'ignoreErrors' });
});

test("the operator's page has the accounts", async ({ site, browsers }) => {
  await mate(site);
  const visitor = await (await browsers.visit()).go('/operator');
  await expect(visitor.region('Accounts')).toContainText(/Chess0\.2 UNIT0\.2 UNIT.*Dealer0\.0*[1-9]/);
  await visitor.inspect();
  await site.run(`withdraw ${OWNER}`);
  await visitor.page.reload();
  await expect(visitor.region('Accounts')).toContainText(/Chess0\.2 UNIT0 UNIT/);
});

test.describe(() => {
  test.use({ blockMs: 0 });

  test('newer games hide no open table, no ranked battle and no game to watch', async ({ site, browsers }) => {
    await site.run('checkers create --suri //Bob');
    await site.run('checkers create --suri //Bob');
    await site.run('checkers join 2 --suri //Dave');
    const { address } = await site.run('key show --suri //Eve');
    for (let count = 0; count < 31; count++) await site.run(`checkers create --opponent ${address} --suri //Bob`);
    for (let count = 0; count < 13; count++) await site.run('gangwars create --casual --suri //Bob');

    const visitor = await (await browsers.visit()).go('/');
    await visitor.address();
    await expect(visitor.region('Watch')).toContainText('Checkers 2');
    const tables = visitor.region('Open tables');
    await expect(tables.getByText('Gangwars 1', { exact: true })).toBeVisible();
    await visitor.inspect();
    await tables.getByRole('button', { name: 'Show more' }).click();
    await expect(tables.getByText('Checkers 1', { exact: true })).toBeVisible();
    await expect(tables.getByRole('listitem')).toHaveCount(15);
  });
});
