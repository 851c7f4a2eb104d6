// A seat that was taken for a match is given up if that does not begin, even after the page was closed.

import { type Address, type Game, type GameRef, readGame } from '../../generated/core';
import { exclusively } from '../account/locks';
import { play } from '../account/send';
import { shelf } from '../account/storage';
import { seatOf } from '../table/seats';
import { tell } from '../ui/toasts';

interface Seating {
  players: Address[];
  /** Its table is this one, or a later one. */
  least: GameRef;
}

/** The match in which each wallet is taking a seat. */
export const seatings = shelf<Seating>('match');

/** Runs work while no tab seats the wallet in another match. */
export const alone = <T>(wallet: Address, work: () => Promise<T>): Promise<T> => exclusively(`match ${wallet}`, work);

/** Gives a seat up, and tells whether its game has begun after all. */
export async function giveUp(gameRef: GameRef, wallet: Address): Promise<boolean> {
  const isHeld = ({ table }: Game) => table.stage === 'open' && seatOf(table, wallet) !== undefined;
  const game = await readGame(gameRef);
  if (isHeld(game))
    await play(game, 'leave', 'Leaving the table', wallet).catch(async (error) => {
      if (isHeld(await readGame(gameRef))) throw error;
    });
  seatings.remove(wallet);
  const { table, capacity } = await readGame(gameRef);
  return table.seats.length === capacity && seatOf(table, wallet) !== undefined;
}

/** Whether a table is that of a match. */
export function isTableOf(seating: Seating | undefined, { gameRef, table: { stage, seats, invited } }: Game): boolean {
  if (!seating || gameRef.contract !== seating.least.contract || gameRef.id < seating.least.id) return false;
  const party = [...seats.map((seat) => seat.wallet), ...invited];
  return stage === 'open' && invited.length > 0 && seating.players.every((player) => party.includes(player));
}

/** Leaves the table of a match that no tab is seeing to. */
export function clearUp(game: Game, wallet: Address): Promise<void> {
  return alone(wallet, async () => {
    if (isTableOf(seatings.read()[wallet], game) && !(await giveUp(game.gameRef, wallet)))
      tell('You were gone before your game could begin, so its table is closed and any stake is back.');
  });
}
