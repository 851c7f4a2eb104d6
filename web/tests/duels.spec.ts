import { alternate, FOOLS_MATE, ROUT } from './support/games';
import { TOKEN } from './support/site';
import { expect, test } from './support/test';

/** A stake of 10 back, and the other 10 less the fee. */
const PAYOUT = (1_980n * TOKEN) / 100n;

const GAMES = [
  {
    kind: 'chess',
    first: 'White',
    moves: FOOLS_MATE,
    winner: 1,
    record: /4\. f3 e5 5\. g4 Qh4# {checkmate} 0-1/,
    format: 'PGN',
  },
  { kind: 'checkers', first: 'Black', moves: ROUT, winner: 0, record: /1\. 11-15 23-18/, format: 'PDN' },
];

for (const { kind, first, moves, winner, record, format } of GAMES) {
  test(`two browsers play ${kind} for a stake, and a third watches`, async ({ site, browsers }) => {
    const [host, guest, watcher] = [await browsers.visit(), await browsers.visit(), await browsers.visit()];
    await host.host(kind, first, 10);
    await host.inspect();
    await guest.go(host.path);
    await guest.press('Join for 10 UNIT');
    await expect(guest.page.getByRole('dialog')).toContainText(/10 UNIT.*9\.8 UNIT.*0\.2 UNIT.*10 minutes/);
    await guest.inspect();
    await guest.agree('Stake 10 UNIT');
    await host.turn();
    await host.inspect();
    await watcher.go(host.path);
    await watcher.sees('Watching');
    const wallets = [await host.address(), await guest.address()];
    const balances = () => Promise.all(wallets.map((wallet) => site.balance(wallet)));
    const before = await balances();

    await alternate([host, guest], moves);
    const [victor, loser] = winner === 0 ? [host, guest] : [guest, host];
    await expect(victor.region('Result')).toContainText(/You won.*9\.8 UNIT.*Points \+\d+.*Rating 1216/);
    await expect(loser.region('Result')).toContainText(/You lost.*Rating 1184/);
    await expect(watcher.region('Moves').getByRole('listitem')).toHaveCount(moves.length);
    expect(await balances()).toEqual(before.map((balance, seat) => balance + (seat === winner ? PAYOUT : 0n)));
    await victor.inspect();
    expect((await watcher.download(`Save ${format}`)).text).toMatch(record);

    await loser.press('Rematch');
    await loser.agree('Stake 10 UNIT');
    await victor.press('Accept the rematch');
    await victor.agree('Stake 10 UNIT');
    // The colours are swapped.
    await guest.turn();
    for (const { page } of [host, guest]) await expect(page).toHaveURL(/\/2$/);
  });

  test(`a browser and the terminal play ${kind} for a stake`, async ({ site, browsers }) => {
    const [terminal, browser] = [await site.player('terminal'), await browsers.visit()];
    await browser.host(kind, winner === 0 ? first : 'Black', 10);
    await site.run(`${kind} join 1 --stake 10 ${terminal.key}`);
    const wallet = await browser.address();
    const before = await site.balance(wallet);
    for (const [ply, move] of moves.entries()) {
      if (ply % 2 === winner) await browser.move(move);
      else await site.run(`${kind} move 1 ${kind === 'chess' ? move.replace('-', '') : move} ${terminal.key}`);
      await expect.poll(async () => (await site.run(`${kind} show 1`)).plies).toBe(ply + 1);
    }
    await browser.sees('You won');
    expect(await site.balance(wallet)).toBe(before + PAYOUT);
  });
}

test('moves are dragged, typed, keyed, lined up and promoted, and can be stepped through', async ({ browsers }) => {
  const [white, black] = [await browsers.visit(), await browsers.visit()];
  await white.host('chess', 'White');
  await black.join(white.path);
  await white.turn();
  await white.square('g1').click();
  await expect(white.page.locator('.square.target')).toHaveCount(2);
  await white.square('g4').click();
  await expect(white.page.locator('.note')).toBeVisible();
  await black.square('b7').click();
  await black.square('b5').click();
  await white.square('a2').dragTo(white.square('a4'));
  await expect(white.square('b5')).toHaveAccessibleName('b5, black pawn');

  await white.turn();
  await white.square('a4').focus();
  for (const key of ['Enter', 'ArrowUp', 'ArrowRight', 'Enter']) await white.page.keyboard.press(key);
  await black.turn();
  const typed = black.page.getByLabel('Or type a move');
  await typed.fill('Ke2');
  await typed.press('Enter');
  await expect(black.page.getByRole('alert')).toContainText('Cannot play');
  await typed.fill('a6');
  await typed.press('Enter');
  await alternate([white, black], ['b5-a6', 'c8-b7', 'a6-b7', 'h7-h6', 'b7-a8']);
  await white.inspect();
  await white.press('knight');
  await expect(black.square('a8')).toHaveAccessibleName('a8, white knight');

  await expect(white.region('Moves')).toContainText('bxa8=N');
  await white.page.keyboard.press('ArrowLeft');
  await expect(white.square('a8')).toHaveAccessibleName('a8, black rook');
  await white.press('First position');
  await expect(white.square('a2')).toHaveAccessibleName('a2, white pawn');
  await white.page.keyboard.press('End');
  await expect(white.square('a8')).toHaveAccessibleName('a8, white knight');
});

test('a quick game ends by agreement, claim, resignation or time', async ({ site, browsers }) => {
  const [one, two] = [await browsers.visit(), await browsers.visit()];
  await site.ignoreHalts('chess');
  const meet = async () => {
    for (const player of [one, two]) {
      await player.go('/chess');
      for (const choice of ['Anyone', 'Each on the chain']) await player.choose(choice);
      await player.press('Find a game');
    }
    for (const player of [one, two]) await player.id();
    expect(two.path).toBe(one.path);
    const isFirst = (await site.run(`chess show ${await one.id()}`)).white.wallet === (await one.address());
    return (isFirst ? [one, two] : [two, one]) as [typeof one, typeof one];
  };
  await alternate(await meet(), ['e2-e4', 'e7-e5']);
  await one.press('Offer a draw');
  await one.agree('Offer a draw');
  await two.press('Accept the draw');
  await expect(one.region('Result')).toContainText('A draw');

  const dance = ['g1-f3', 'g8-f6', 'f3-g1', 'f6-g8'];
  await alternate(await meet(), [...dance, ...dance]);
  await one.press('Claim a draw');
  await expect(two.region('Result')).toContainText(/A draw.*threefold repetition/);

  await alternate(await meet(), ['e2-e4', 'e7-e5']);
  await one.press('Resign');
  await one.agree('Resign');
  await expect(two.region('Result')).toContainText(/You won.*By resignation/);

  const [white, black] = await meet();
  await alternate([white, black], ['e2-e4', 'e7-e5']);
  await white.turn();
  await expect(white.page).toHaveTitle(/Your turn/);
  await black.page.close();
  await site.rpc('dev_advanceTime', 700_000);
  await white.sees('Your time is up');
  await expect(white.page).toHaveTitle(/^● Time is up/);
  const { path } = white;
  await expect((await white.go('/')).region('Your games')).toContainText('Time is up');
  // Any page of the winner's claims it.
  const back = await (await browsers.tab(black)).go('/leaderboard');
  await expect(white.page).not.toHaveTitle(/Time is up/);
  await expect((await back.go(path)).region('Result')).toContainText('You won');
});

test("the house's bot plays at the chosen level", async ({ browsers }) => {
  const player = await (await browsers.visit()).go('/checkers');
  for (const choice of ['A bot', 'Beginner', 'Black']) await player.choose(choice);
  await player.press('Play the bot');
  await player.move('11-15');
  await expect(player.region('Moves').getByRole('listitem')).toHaveCount(2);
  await player.sees('Beginner bot');
});
