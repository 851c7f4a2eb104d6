// The game of docs/adding-a-game.md, in an app that has never heard of it. Run it through `scripts/test --tools`.

import { resolve } from 'node:path';
import { OWNER, TOKEN } from '../tests/support/site';
import { expect, test } from '../tests/support/test';
import type { Visitor } from '../tests/support/visitor';

const BUNDLE = process.env.INKADE_NIM;
if (!BUNDLE)
  throw new Error('Run this through scripts/test --tools, which builds the game and names it in $INKADE_NIM.');

async function take(player: Visitor, sticks: string): Promise<void> {
  await expect(player.region('What is awaited')).toContainText('Your turn');
  await player.page.getByLabel('Your move').fill(sticks);
  await player.press('Move');
}

test('Nim is deployed with one command and played for a stake, beside a contract that is no duel', async ({
  site,
  browsers,
}) => {
  await site.run(`deploy --game ${BUNDLE} --name nim ${OWNER}`);
  await site.run(`deploy --game ${resolve('../cli/artifacts/rhascau.contract')} --name junk ${OWNER}`);
  await expect.poll(async () => (await (await fetch(`${site.url}/site.json`)).json()).suite.others.length).toBe(2);
  const [first, second] = [await browsers.visit(), await browsers.visit()];
  const more = (await first.go('/')).region('More games');
  const wallet = await first.address();
  await expect(more.getByRole('link')).toHaveText([/Nim/]);
  await first.inspect();
  await more.getByRole('link').click();
  await first.choose('White');
  await first.page.getByLabel('Stake, in').fill('10');
  await first.inspect();
  await first.press('Open a table');
  await first.agree(/^Stake/);
  await first.id();
  await (await second.go('/nim')).region('Open tables').getByRole('link', { name: /Nim 1/ }).click();
  await second.join('/nim/1', 10);

  const before = await site.balance(wallet);
  await take(first, '4');
  await first.sees(/cannot be read|not a move/i);
  for (const [ply, sticks] of [...'1111111111'].entries()) {
    await take(ply % 2 ? second : first, sticks);
    for (const player of [first, second]) await expect(player.region('Board')).toHaveText('|'.repeat(12 - ply));
  }
  await first.inspect();
  await take(first, '3');
  await expect(first.region('Result')).toContainText(/You won.*Rating 1216/s);
  expect((await site.balance(wallet)) - before).toBe((198n * TOKEN) / 10n);
  await first.inspect();

  await (await first.go('/junk')).sees('does not answer as a duel does');
  await (await first.go('/junk/1')).sees('Nothing here');
  for (const [path, words] of [
    ['/wallet', 'Save a backup'],
    ['/operator', 'The registry accepts'],
    [`/player/${wallet}`, 'Change my name'],
  ] as const)
    await (await first.go(path)).sees(words);
  await expect((await first.go('/operator')).region('Accounts')).toContainText('Nim–0.2 UNIT');
  await (await first.go('/tournaments')).choose('Nim');
});
