// Finding an opponent: anyone on the same terms, or the last one again.

import type { Clock, Game, GameContract } from '../../generated/core';
import { duelOf, isFreeFor, isQuickGame, readGame, rhascauOf } from '../../generated/core';
import { connected } from '../account/Connect';
import { levelOf } from '../bots/roster';
import { readList } from '../chain/lists';
import { pathOf } from '../chain/suite';
import { wayOn } from '../lib/navigation';
import { isTrusted, type Way, wayOf } from '../live/offer';
import { join } from './joining';
import { anySide, open, usualClock } from './opening';
import { seatOf } from './seats';

/** Joins the oldest open duel on these terms, or opens one. */
export async function quickGame(gameContract: GameContract, stake = 0n, asked?: Clock, way?: Way): Promise<void> {
  const goOn = wayOn();
  const wallet = await connected();
  if (!wallet) return;
  const { kind, contract } = gameContract;
  const clock = asked ?? (await usualClock(gameContract, way));
  const { games } = await readList({ status: 'open', game: kind, ranked: true, reserved: false });
  const fitting = games
    .filter((game) => game.gameRef.contract === contract && isQuickGame(game, stake, clock))
    .reverse();
  for (const game of fitting.filter((game) => isFreeFor(game, wallet))) {
    if (!isQuickGame(await readGame(game.gameRef), stake, clock)) continue;
    if (wayOf(game) === 'refereed' && ((way ?? 'refereed') !== 'refereed' || !(await isTrusted(game)))) continue;
    try {
      return await join(game, way);
    } catch (error) {
      // Only a seat that someone else was quicker to take is a reason to look on.
      const fresh = await readGame(game.gameRef);
      if (seatOf(fresh.table, wallet) !== undefined) return goOn(pathOf(game.gameRef));
      if (isFreeFor(fresh, wallet)) throw error;
    }
  }
  const own = fitting.find(({ table }) => seatOf(table, wallet) !== undefined);
  if (own) return goOn(pathOf(own.gameRef));
  await open(gameContract, { setup: { duel: { side: anySide(), clock } }, stake, way });
}

/** Opens a table for the same players on the same terms, with the colours swapped. */
export function offerRematch(gameContract: GameContract, game: Game, seat: number): Promise<void> {
  const { table, clock } = game;
  const invited = table.seats.map(({ wallet }) => wallet).filter((_, other) => other !== seat);
  const stake = table.seats[seat]?.stake;
  if (clock) {
    const setup = { duel: { side: duelOf(game).seats[1 - seat]?.side ?? anySide(), clock } };
    return open(gameContract, { setup, stake, invited, casual: invited.some(levelOf), way: wayOf(game) });
  }
  const { turnSeconds, isCasual } = rhascauOf(game);
  return open(gameContract, { setup: { rhascau: { turnSeconds } }, stake, invited, casual: isCasual });
}
