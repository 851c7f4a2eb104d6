import { alternate, FOOLS_MATE, race } from './support/games';
import { carry, expectFirstScreen, middleOf, SMALL_PHONE } from './support/hand';
import { expect, test } from './support/test';
import type { Visitor } from './support/visitor';

test.use({ blockMs: 0 });

const moves = (player: Visitor) => player.region('Moves').getByRole('listitem');

async function practise(player: Visitor, game = 'Chess', level = /^Beginner/): Promise<Visitor> {
  await (await player.go('/')).region(game).getByRole('button', { name: 'Play a bot' }).click();
  await player.press(level);
  await player.turn();
  return player;
}

test('a second finger plays nothing, and a right-click puts the piece back', async ({ site, browsers }) => {
  const player = await practise(await browsers.visit(site.url, { hasTouch: true }));
  await carry(player, 'g1', 'h3', () => player.page.mouse.click(0, 0, { button: 'right' }));
  await carry(player, 'g1', 'h3', async () => {
    await player.page.mouse.down({ button: 'right' });
    await player.page.mouse.up({ button: 'right' });
  });
  await expect(player.square('g1')).toHaveAccessibleName('g1, white knight');
  await expect(player.square('g1')).toHaveAttribute('aria-pressed', 'false');

  const screen = await player.page.context().newCDPSession(player.page);
  const finger = async (id: number, square: string) => ({ id, ...(await middleOf(player.square(square))) });
  const [held, brush] = [await finger(1, 'e4'), await finger(2, 'e3')];
  for (const [type, touchPoints] of [
    ['touchStart', [await finger(1, 'e2')]],
    ['touchMove', [held]],
    ['touchStart', [held, brush]],
    ['touchEnd', [brush]],
    ['touchEnd', []],
  ] as const)
    await screen.send('Input.dispatchTouchEvent', { type, touchPoints: [...touchPoints] });
  await expect(moves(player).first()).toHaveText('e4');
});

test('a capture of two men is dragged hop by hop, and premoved to its end', async ({ site, browsers }) => {
  const player = await browsers.visit();
  const sitDown = async (id: number) => {
    await (await player.go(`/checkers/${id}`)).press('Join');
    await player.agree('Sit down');
  };
  await site.run('checkers create --side white --fen B:W14,22,32:B9,1 --suri //Bob');
  await sitDown(1);
  await player.turn();
  await carry(player, '9', '18');
  await expect(player.square('18')).toHaveAccessibleName(/black man/);
  await carry(player, '18', '25');
  await expect(moves(player)).toHaveText(['9x18x25']);

  await site.run('checkers create --side white --fen W:W17,22,32:B9,1 --suri //Bob');
  await sitDown(2);
  await expect(player.region('What is awaited')).toContainText('Waiting for');
  await carry(player, '9', '25');
  await site.run('checkers move 2 17-14 --suri //Bob');
  await expect(moves(player)).toHaveText(['17-14', '9x18x25']);
});

test('a king castles on its rook, captures are shown, and looking back ends at a touch', async ({ site, browsers }) => {
  const player = await browsers.visit();
  await site.run('chess create --side black --suri //Bob');
  await player.join('/chess/1');
  for (const [own, reply] of [
    ['e2-e4', 'd5'],
    ['e4-d5', 'a6'],
    ['g1-f3', 'a5'],
    ['f1-e2', 'a4'],
  ] as const) {
    await player.move(own);
    await player.sees('Waiting for');
    await site.run(`chess move 1 ${reply} --suri //Bob`);
  }
  await expect(player.page.getByRole('img', { name: 'white is up by pawn' })).toHaveText('+1');
  await player.turn();
  await player.press('Move');
  await player.sees('Type a move first.');
  // The bishop has left this square, so touching it there must move nothing.
  await player.press('First position');
  await carry(player, 'f1', 'c4');
  await expect(player.square('e2')).toHaveAccessibleName('e2, white bishop');
  await player.press('Previous move');
  await carry(player, 'e1', 'h1');
  await expect(moves(player).nth(8)).toHaveText('O-O');
  await player.go('/chess/1/analysis');
  await player.sees('once it has ended');
});

test('practice needs no chain: it has hints and takebacks, and outlasts a reload', async ({ site, browsers }) => {
  const player = await browsers.visit(await site.serve());
  const height = await site.height();
  await (await player.go('/practice/checkers')).inspect();
  await practise(player, 'Checkers', /^Master/);
  await player.press('Hint');
  await expect(player.region('What is awaited')).toContainText('Try ');
  await player.inspect();
  const hint = (await player.region('What is awaited').innerText()).replace('Try ', '');
  for (const square of hint.split('-')) await player.square(square).click();
  await expect(moves(player)).toHaveCount(2);
  await player.page.reload();
  await expect(moves(player).first()).toHaveText(hint);
  await player.press('Take back');
  await expect(moves(player)).toHaveCount(0);
  await player.move('11-15');
  await expect(moves(player)).toHaveCount(2);
  await player.press('Resign');
  await player.page.getByRole('link', { name: 'Analyse the game' }).click();
  await expect(player.region('Evaluation')).toContainText('Best is');
  await expect(player.button('Connect')).toBeVisible();
  expect(await site.height()).toBe(height);
});

test('an ended game is analysed, with its blunder, a better move and other lines', async ({ browsers }) => {
  const [white, black] = [await browsers.visit(), await browsers.visit()];
  await white.host('chess', 'White');
  const path = white.path;
  const watcher = await (await browsers.visit()).go(`/player/${await white.address()}`);
  await black.join(path);
  await expect(watcher.region('Games')).toContainText('Under way');
  await expect(white.page.getByRole('link', { name: 'Analyse the game' })).toBeHidden();
  await alternate([white, black], FOOLS_MATE);
  await expect(watcher.region('Games')).toContainText('Lost');

  await white.page.getByRole('link', { name: 'Analyse the game' }).click();
  await expect(white.region('Evaluation')).toHaveText('Black has won');
  await white.press(/^Blunder 5\. g4 .* was better/);
  await white.inspect();
  await carry(white, 'e2', 'e4');
  await expect(white.page.getByLabel('This position, as FEN')).toHaveValue(/4p3\/4P3\/PPP2P2\/3P2PP.* b /);
  await expect(white.region('Evaluation')).toContainText(/^[+−]?\d\.\d · Best is/);
  await white.press('Leave this line');
  await white.press('Present position');
  await expect(moves(white).nth(8)).toHaveText('g4??');
});

test('a game is called off before the first move, on the chain and live', async ({ browsers }) => {
  const [white, black] = [await browsers.visit(), await browsers.visit()];
  for (const isLive of [false, true]) {
    await white.host('chess', 'White', 2, isLive);
    await black.join(white.path, 2);
    await white.move('e2-e4');
    await expect(white.button('Resign')).toBeVisible();
    await black.press('Call it off');
    await expect(black.region('Result')).toContainText(/Called off.*you made no first move.*2 UNIT has come back/);
    await expect(white.region('Result')).toContainText(/Called off.*2 UNIT has come back/);
  }
});

test('on a small phone, each game has all that is needed on the first screen', async ({ site, browsers }) => {
  const player = await browsers.visit(site.url, SMALL_PHONE);
  const { page } = player;
  for (const [kind, side, move] of [
    ['chess', 'White', 'e2-e4'],
    ['checkers', 'Black', '11-15'],
  ] as const) {
    await player.go(`/${kind}`);
    for (const choice of ['A bot', side]) await player.choose(choice);
    await player.press('Play the bot');
    await player.move(move);
    await player.turn();
    const clocks = await page.getByRole('timer').all();
    await expectFirstScreen(player, kind, [
      page.locator('.board'),
      ...clocks,
      moves(player).last(),
      player.button('Resign'),
    ]);
  }

  await (await player.go('/')).press('Race the bots');
  await race(player, '.log p:nth-child(4)');
  await expect(player.region('Your move')).toBeVisible();
  await expectFirstScreen(player, 'rhascau', [
    page.locator('.track'),
    page.locator('.middle small'),
    player.region('Your move'),
    page.locator('.skills'),
  ]);

  await (await player.go('/')).press('Deal');
  await expect(player.button('Hint')).toBeEnabled();
  await expectFirstScreen(player, 'solitaire', [page.locator('.felt'), player.button('Undo'), player.button('Hint')]);

  await (await player.go('/')).press('Start a fight');
  await expect(player.region('Narration')).toContainText('Round 2');
  await expectFirstScreen(player, 'gangwars', [
    page.locator('.street'),
    player.region('Narration'),
    player.button('To the end'),
  ]);
  const boxes = await page
    .locator('.fighter')
    .evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
  const overlaps = boxes.flatMap((a) =>
    boxes.filter((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
  );
  expect([boxes.length, overlaps]).toEqual([6, []]);
  await player.press('Was this fair?');
  await expect(page.getByRole('dialog')).toContainText(/nothing to check.*casual/);
});
