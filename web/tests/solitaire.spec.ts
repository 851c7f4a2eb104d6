import { checkFairness } from './support/fairness';
import { clickUntil, solve } from './support/games';
import { expect, test } from './support/test';
import type { Visitor } from './support/visitor';

test.use({ blockMs: 0 });

test('a ranked game is won for points, over a reload before the deal', async ({ site, browsers }) => {
  const player = await (await browsers.visit()).go('/solitaire');
  await player.choose('Easy: the Aces start home');
  await player.press('Deal');
  await player.id();
  await player.page.reload();
  await expect(player.button('Hint')).toBeEnabled();
  await player.inspect();
  // Nobody can choose a deal, and not every one can be won.
  while (!(await solve(player))) {
    await player.press('Deal again');
    await expect(player.region('Result')).toBeHidden();
  }
  await expect(player.region('Result')).toContainText(/You won.*Points \+\d+/);
  await player.inspect();
  await checkFairness(site, await browsers.visit(), player.path, 'solitaire');
  await player.go('/solitaire');
  await expect(player.region('Your records').getByRole('row', { name: /Easy/ })).toContainText('1 of');
});

test('a move that turns no card is dragged, tapped, kept over a reload and undone, with nothing sent', async ({
  site,
  browsers,
}) => {
  const player = await (await browsers.visit()).go('/solitaire');
  for (const choice of ['Easy: the Aces start home', 'Casual']) await player.choose(choice);
  await player.press('Deal');
  const id = await player.id();
  const open = player.page.locator('[data-place="11"]');
  const isTwo = async () => /: 2/.test((await open.locator('.unseen').textContent()) ?? '');
  const moves = async () => (await site.run(`solitaire show ${await player.id()}`)).moves;
  // A Two among the open cards can go to its pile.
  for (let drawn = 0; !(await isTwo()); drawn++) {
    if (drawn % 20 === 19) {
      await player.go('/solitaire');
      for (const choice of ['Easy: the Aces start home', 'Casual']) await player.choose(choice);
      await player.press('Deal');
      expect(await player.id()).toBeGreaterThan(id);
    }
    const before = await open.locator('.unseen').textContent();
    await player.press(/^Draw/);
    await expect(open.locator('.unseen')).not.toHaveText(before ?? '');
  }
  const sent = await moves();
  const home = player.button(/^Pile \d: 2/);
  await open.dblclick();
  await expect(home).toBeVisible();
  await player.page.reload();
  await expect(home).toBeVisible();
  await player.press('Undo');
  await expect(home).toBeHidden();
  await open
    .locator('.card')
    .last()
    .dragTo(player.button(/^Pile 1/));
  await expect(home).toBeVisible();
  expect(await moves()).toBe(sent);
  await clickUntil(player, ['Play it', 'Hint'], '.place.due');
  await expect.poll(moves).toBeGreaterThan(sent + 1);
});

test('a reload, a restart of the site and a second device each go on from the same cards', async ({
  site,
  browsers,
}) => {
  browsers.excuse(/WebSocket|ERR_CONNECTION/);
  const player = await (await browsers.visit()).go('/');
  await player.press('Deal');
  const cards = ({ page }: Visitor) => page.locator('[data-place] .unseen').allTextContents();
  const draw = async (visitor: Visitor, left: number) => {
    await visitor.press(`Draw a card: ${left} unseen`);
    await expect(visitor.button(`Draw a card: ${left - 1} unseen`)).toBeVisible();
    await expect(visitor.button('Hint')).toBeEnabled();
  };
  await expect(player.button('Hint')).toBeEnabled();
  const height = await site.height();
  await draw(player, 24);
  const before = await cards(player);
  await player.page.reload();
  await expect.poll(() => cards(player)).toEqual(before);
  expect(await site.height()).toBe(height);

  await site.kill();
  await Promise.all([draw(player, 23), site.start()]);
  const second = await (await browsers.visit()).go('/wallet');
  const shown = await cards(player);
  await second.address();
  await second.page.getByLabel('Restore a backup').setInputFiles((await player.backUp()).path);
  await second.sees('is restored');
  await second.go('/solitaire/1');
  await expect.poll(() => cards(second)).toEqual(shown);
  await draw(second, 22);
  expect((await site.run('solitaire show 1')).moves).toBe(3);
});

test('a silent dealer leads to the chain, and there to the choice of voiding or carrying on', async ({
  site,
  browsers,
}) => {
  browsers.excuse(/ERR_FAILED/);
  const player = await (await browsers.visit()).go('/');
  await player.press('Deal');
  await expect(player.button('Hint')).toBeEnabled();
  await site.setBalance((await site.run('solitaire show 1')).dealer, 0n);
  await player.page.route('**/deal/**', (route) => route.abort());
  await player.press(/^Draw/);
  await expect(player.button(/Take it to the chain/)).toBeVisible();
  await player.inspect();
  await player.press(/Take it to the chain/);
  await player.agree('Take it there');
  await player.sees('Waiting for the dealer');
  await site.rpc('dev_advanceTime', 700_000);
  await player.sees('The dealer has fallen silent');
  await expect(player.button('Void the game')).toBeVisible();
  await player.press('Carry on, unranked');
  await expect(player.button('Hint')).toBeEnabled();
  expect((await site.run('solitaire show 1')).ranked).toBe(false);
});

test.describe('on slow blocks', () => {
  test.use({ blockMs: 500 });

  test('quick taps on the deck all draw, a second deal asks, and giving up keeps every move', async ({
    site,
    browsers,
  }) => {
    const player = await (await browsers.visit()).go('/solitaire');
    await player.choose('Easy: the Aces start home');
    await player.press('Deal');
    await expect(player.button('Hint')).toBeEnabled();
    const left = Number(/\d+/.exec((await player.button(/^Draw/).getAttribute('aria-label')) ?? '')?.[0]);
    await player.button(/^Draw/).click({ clickCount: 3 });
    await expect(player.button(`Draw a card: ${left - 3} unseen`)).toBeVisible();

    await (await player.go('/')).press('Deal');
    await player.inspect();
    await player.agree('Go on with it');
    expect(await player.id()).toBe(1);
    // Once the deck is through, a draw turns no new card and so stays here.
    await player.button(/^Draw/).click({ clickCount: left - 3 + 2 });
    await expect(player.button('Undo')).toBeEnabled();
    await player.sees(`Moves${left + 2}`);
    await player.press('Give up');
    await player.agree('Give up');
    await expect(player.region('Result')).toContainText(/Given up.*counts as played/);
    expect((await site.run('solitaire show 1')).moves).toBe(left + 2);
  });
});
