// Whole games, as the tests play them.

import { expect } from '@playwright/test';
import type { Site } from './site';
import type { Visitor } from './visitor';

/** Black mates, late enough for the game to be ranked. */
export const FOOLS_MATE = ['a2-a3', 'a7-a6', 'b2-b3', 'b7-b6', 'c2-c3', 'c7-c6', 'f2-f3', 'e7-e5', 'g2-g4', 'd8-h4'];

/** Black, who begins, takes every man. */
export const ROUT =
  `11-15 23-18 15-19 24x15 10x19 18-15 7-11 15-10 6x15 28-24 19x28 27-23 11-16 23-19 15x24 31-27 24x31 22-17
31x22x13 32-27 2-7 30-26 7-10 26-23 9-14 27-24 10-15 21-17 14x21x30 23-18 15x22 29-25 22x29 24-19 16x23`.split(/\s/);

export async function alternate(players: [Visitor, Visitor], moves: string[]): Promise<void> {
  for (const [ply, move] of moves.entries()) await players[ply % 2]?.move(move);
}

/** Clicks whichever of some buttons can be clicked, until the page shows what a selector finds. */
export async function clickUntil({ page }: Visitor, buttons: string[], selector: string): Promise<void> {
  await page.waitForFunction(
    ([buttons, selector]) => {
      if (document.querySelector(selector)) return true;
      const enabled = [...document.querySelectorAll<HTMLElement>('main button:enabled:not([aria-busy=true])')];
      buttons.flatMap((words) => enabled.find((button) => button.textContent === words) ?? [])[0]?.click();
    },
    [buttons, selector] as const,
    { polling: 40, timeout: 0 },
  );
}

export const race = (racer: Visitor, until = '.result') => clickUntil(racer, ['End the turn', 'Choose for me'], until);

/** Follows the hints to the end, and tells whether the game was won. */
export async function solve(player: Visitor): Promise<boolean> {
  await clickUntil(player, ['Play it', 'Hint'], '.result, .live-region .tip:not(:has(button))');
  if (await player.region('Result').isVisible()) return true;
  await player.press('Give up');
  await player.agree('Give up');
  await expect(player.region('Result')).toContainText('Given up');
  return false;
}

/** Has Bob and Dave play so many plies of game 1 of chess from a terminal. No pawn is promoted, and no king checked. */
export async function playLong(site: Site, plies: number): Promise<void> {
  await site.run('chess create --clock 1d --suri //Bob');
  let { legal } = await site.run('chess join 1 --suri //Dave');
  for (let ply = 0; ply < plies; ply++) {
    const calm = legal.filter((move: string) => !/[+#=]/.test(move));
    const move = calm[(7 * ply) % calm.length] ?? legal[0];
    ({ legal } = await site.run(`chess move 1 ${move} --suri ${ply % 2 ? '//Dave' : '//Bob'}`));
  }
}
