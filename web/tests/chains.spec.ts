// What real chains do: forks, late finality, upgrades, and other prices.

import { readFile } from 'node:fs/promises';
import { Keyring } from '@polkadot/api';
import { FOOLS_MATE } from './support/games';
import { FINALITY_LAG, OWNER, type Site, TOKEN } from './support/site';
import { expect, test } from './support/test';
import { intercept, TEN_TOKENS } from './support/traffic';

/** More blocks than a test sees. */
const LONG_LAG = 1_000;

async function stakesOf(site: Site, wallet: string): Promise<string[]> {
  const { games } = await site.run(`chess list --of ${wallet}`);
  return games.map((game: { stakes: string[] }) => game.stakes[0]);
}

test('a game outlasts a fork that drops its stake, one that moves a move, and an upgrade', async ({
  site,
  browsers,
}) => {
  const host = await browsers.visit();
  const rival = await site.player('rival');
  await host.go('/wallet');
  const wallet = await host.address();
  await host.press('Open a channel');
  await host.sees('Good until');
  await site.rpc('dev_setFinalityLag', LONG_LAG);
  const before = await site.height();
  await host.host('chess', 'White', 10);
  await expect(host.page.getByText('The seats and stakes are not final yet.')).toBeVisible();

  await site.rpc('dev_fork', (await site.height()) - before, false);
  await expect(host.page.getByText(/it has reached the chain/).first()).toBeVisible();
  await expect.poll(() => stakesOf(site, wallet)).toEqual(['10']);
  await site.run(`chess join 1 --stake 10 ${rival.key}`);

  const unmoved = await site.height();
  await host.move('f2-f3');
  await expect.poll(async () => (await site.run('chess show 1')).plies).toBe(1);
  await site.rpc('dev_fork', (await site.height()) - unmoved, true);
  await site.run(`chess move 1 e5 ${rival.key}`);
  await site.rpc('dev_upgradeRuntime');
  await site.rpc('dev_setFinalityLag', FINALITY_LAG);
  await expect(host.page.getByText(/not final yet/)).toBeHidden();
  await site.rpc('dev_setFinalityLag', LONG_LAG);
  await host.move('g2-g4');
  await expect.poll(async () => (await site.run('chess show 1')).plies).toBe(3);
  await site.run(`chess move 1 Qh4 ${rival.key}`);
  await expect(host.page.getByText('The result and its payout are not final yet.')).toBeVisible();
  await site.rpc('dev_setFinalityLag', FINALITY_LAG);
  await expect(host.page.getByText(/not final yet/)).toBeHidden();
  expect(await stakesOf(site, wallet)).toEqual(['10']);
});

test('a stake that has failed waits for finality, and other games go on meanwhile', async ({ site, browsers }) => {
  const [player, host, rival] = [await browsers.visit(), await site.player('host'), await site.player('rival')];
  let overtaking: Promise<unknown> | undefined;
  // The rival takes the seat between the dry run and the block. Either tab may send a stake that is pending.
  const overtake = (transaction: string) => {
    if (!transaction.includes(TEN_TOKENS)) return undefined;
    overtaking ??= site.run(`checkers join 1 --stake 10 ${rival.key}`);
    return overtaking;
  };
  await intercept(player, overtake);
  await player.host('chess', 'White');
  await site.run(`chess join 1 ${host.key}`);
  await site.run(`checkers create --stake 10 ${host.key}`);
  await site.rpc('dev_setFinalityLag', LONG_LAG);
  const tab = await browsers.tab(player);
  await intercept(tab, overtake);
  await tab.go('/checkers/1');
  await tab.press(/^Join/);
  await tab.agree(/^Stake/);
  await expect.poll(() => overtaking).toBeDefined();

  await player.move('e2-e4');
  await expect.poll(async () => (await site.run('chess show 1')).plies).toBe(1);
  await tab.sees('Your seat at Checkers: on its way');
  await expect(tab.page.getByRole('alert')).toBeHidden();
  await site.rpc('dev_setFinalityLag', FINALITY_LAG);
  await expect(tab.page.getByRole('alert')).toBeVisible();
  await tab.sees('that was not staked is back in your wallet');
  expect(await site.balance(await site.burnerOf(await tab.address()))).toBeLessThan(2n * TOKEN);
  await expect(tab.page.getByText('on its way')).toBeHidden();
});

test("a burner is filled for a game at Cere's deposits", async ({ site, browsers }) => {
  await site.rpc(
    'dev_upgradeRuntime',
    [150n, 60n, 1_000n].map((thousandths) => String((thousandths * TOKEN) / 1_000n)),
  );
  const [host, guest] = [await browsers.visit(), await browsers.visit()];
  await host.host('chess', 'White', 5);
  await guest.join('/chess/1', 5);
  for (const [ply, move] of FOOLS_MATE.entries()) await (ply % 2 ? guest : host).move(move);
  await expect(guest.region('Result')).toContainText('You won');
  const { white } = await site.run('chess show 1');
  expect(await site.balance(white.key)).toBeGreaterThan(100n * TOKEN);
});

test('a game in a contract of version 1 is finished after the deployment is upgraded', async ({ site, browsers }) => {
  const api = await site.api();
  const { manager } = await (await fetch(`${site.url}/site.json`)).json();
  const { source } = JSON.parse(await readFile('../e2e/released/1/bundles/chess.contract', 'utf8'));
  const owner = new Keyring({ type: 'sr25519' }).addFromUri('//Alice');
  const data = `0x9bae9d5e${api.createType('AccountId', manager).toHex().slice(2)}`;
  const weight = { refTime: 10n ** 11n, proofSize: 10n ** 6n };
  await api.tx.contracts?.instantiateWithCode?.(0, weight, null, source.wasm, data, '0x').signAndSend(owner);
  const find = async () => {
    const known = (await api.query.contracts?.contractInfoOf?.entries()) ?? [];
    return known.find(([, info]) => JSON.stringify(info).includes(source.hash))?.[0].args[0];
  };
  await expect.poll(find).toBeDefined();
  const old = await find();
  await site.run(`admin list-game ${old} chess ${OWNER}`);

  const host = await browsers.visit();
  const rival = await site.player('rival');
  await host.go('/chess');
  await host.choose('White');
  await host.openTable();
  await expect(host.page).toHaveURL(/chess-2\/1$/);
  await site.run(`chess join 1 ${rival.key}`);
  await host.move('f2-f3');
  await site.run(`deploy --upgrade --salt again ${OWNER}`);

  await expect.poll(async () => (await site.run(`chess show 1 ${rival.key}`)).plies).toBe(1);
  await site.run(`chess move 1 e5 ${rival.key}`);
  await host.go('/');
  await host.region('Your games').getByRole('link').click();
  await host.move('g2-g4');
  await expect.poll(async () => (await site.run(`chess show 1 ${rival.key}`)).plies).toBe(3);
  await site.run(`chess move 1 Qh4 ${rival.key}`);
  await expect(host.region('Result')).toContainText('You lost');
  await host.press('Rematch');
  await host.press('Keep a seat for them instead');
  await expect(host.page).toHaveURL(/chess-3\/1$/);
});
