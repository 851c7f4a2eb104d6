import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { alternate, FOOLS_MATE } from './support/games';
import { OWNER } from './support/site';
import { expect, test } from './support/test';

const KINDS = ['chess', 'checkers', 'rhascau', 'solitaire', 'gangwars'];

test('every page is fit for all, on a desk and a phone', async ({ browsers }) => {
  const visitor = await (await browsers.visit()).go('/');
  const paths = [
    '/',
    '/players',
    '/leaderboard',
    '/wallet',
    '/operator',
    '/practice/chess',
    `/player/${await visitor.address()}`,
  ];
  for (const path of [...paths, ...KINDS.flatMap((kind) => [`/${kind}`, `/rules/${kind}`])]) {
    await visitor.go(path);
    await expect(visitor.page.getByRole('heading', { level: 1 })).not.toHaveText(/Nothing here|cannot be shown/);
    await visitor.inspect();
  }
  for (const path of [
    '/go',
    '/chess/9',
    '/chess/0x1',
    '/player/%3Cb%3Enobody',
    '/rules/go',
    '/meet/0',
    '/a/b/c',
    '/practice/rhascau',
    '/rhascau/1/analysis',
  ]) {
    await visitor.go(path);
    await visitor.sees('Nothing here');
  }
  await visitor.inspect();
});

test('points lead to the leaderboard, a chart and a badge', async ({ browsers }) => {
  const [loser, winner] = [await browsers.visit(), await browsers.visit()];
  const profile = `/player/${await (await winner.go('/')).address()}`;
  await winner.go(profile);
  await winner.press('Mint the badge');
  await expect(winner.page.getByAltText('The badge of SER', { exact: true })).toBeVisible();
  await loser.host('chess', 'White', 30);
  await winner.join(loser.path, 30);
  await alternate([loser, winner], FOOLS_MATE);
  await loser.go('/leaderboard');
  await expect(loser.page.getByRole('row').nth(1)).toContainText('DEGEN1,476');
  await loser.inspect();
  await loser.choose('Chess');
  await expect(loser.page.getByRole('table')).toContainText(/1,216.*You1,184/);
  await loser.choose('This week');
  await expect(loser.page.getByRole('row').nth(1)).toHaveText(/^1\w+1,476$/);
  await loser.page.getByRole('row').nth(1).getByRole('link').click();
  expect(loser.path).toBe(profile);
  await expect(loser.page.getByRole('img', { name: 'Chess rating, game by game: 1216' })).toBeVisible();
  await expect(loser.region('Against you')).toContainText('You won 0, drew 0, lost 1');
  await expect(loser.region('Games')).toContainText('Won');
  await expect((await winner.go('/')).region('Your games')).toContainText('Won');
  await expect(loser.button(/^Upgrade/)).toBeHidden();

  await winner.go(profile);
  await winner.press('Upgrade to DEGEN');
  await expect(winner.page.getByAltText('The badge of DEGEN', { exact: true })).toBeVisible();
  await winner.inspect();

  await loser.host('chess', 'Black');
  await winner.join(loser.path);
  await alternate([winner, loser], FOOLS_MATE);
  await (await winner.go(profile)).sees('Chess rating 1,199, down from 1,216');
});

test("the operator's page changes the fee and pauses a game, for the owner alone", async ({ site, browsers }) => {
  const owner = await (await browsers.visit()).go('/operator');
  const chess = owner.page.locator('details', { hasText: /^Chess/ });
  await chess.locator('summary').click();
  await chess.getByLabel('Fee, in').fill('five');
  await owner.press('Save');
  await owner.sees('Give a percentage');
  await chess.getByLabel('Fee, in').fill('5');
  await owner.press('Save');
  await owner.sees('The change is made');
  await owner.inspect();
  await owner.go('/chess');
  await owner.page.getByLabel('Stake, in').fill('10');
  await owner.openTable();
  await owner.sees('a prize of 9.5 UNIT');
  await owner.go('/operator');
  await chess.locator('summary').click();
  await owner.press('Pause new games');
  await expect(chess.locator('summary')).toContainText('Paused');
  await chess.locator('summary').click();
  const events = owner.page.locator('details', { hasText: /^Tournaments/ });
  await events.locator('summary').click();
  await events.getByLabel('Fee, in').fill('1');
  await events.getByRole('button', { name: 'Save' }).click();
  await owner.press('Pause new tournaments');
  await expect(events.locator('summary')).toContainText('Paused');
  await owner.inspect();
  await expect(site.run(`tournament create checkers --round-robin ${OWNER}`)).rejects.toThrow(/Paused/i);

  const stranger = await (await browsers.visit(await site.serve())).go('/chess');
  await stranger.sees('The operator has paused new games');
  await stranger.go('/operator');
  await expect(stranger.button('Save the limits')).toBeDisabled();
  await expect(stranger.page.getByText('Holds', { exact: true })).toHaveCount(7);
});

test('the exported app works from a folder of any host', async ({ site, browsers }) => {
  await site.run('web --export out/games');
  const types: Record<string, string> = {
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.css': 'text/css',
    '.wasm': 'application/wasm',
    '.svg': 'image/svg+xml',
  };
  const host = createServer(async ({ url = '' }, response) => {
    const file = await readFile(join(site.folder, 'out', url)).catch(() => undefined);
    response.writeHead(file ? 200 : 404, { 'content-type': types[extname(url)] ?? 'text/plain' }).end(file);
  });
  await new Promise<void>((listening) => host.listen(0, '127.0.0.1', listening));
  const player = await browsers.visit();
  await player.host('chess', 'White');
  const visitor = await browsers.visit(`http://127.0.0.1:${(host.address() as AddressInfo).port}`);
  await visitor.page.goto(`${visitor.url}/games/index.html#${player.path}`);
  await expect(visitor.square('e2')).toHaveAccessibleName('e2, white pawn');
  await expect(visitor.page.locator('meta[http-equiv]')).toHaveAttribute('content', /default-src 'none'/);
  await visitor.page.goto(`${visitor.url}/games/index.html#/chess`);
  await visitor.sees('This copy of the app has no site');
  host.close();
});
