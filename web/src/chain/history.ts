// A wallet's games at one contract, with every older one that still needs looking after.

import type { Address, Entry, GameContract } from '../../generated/core';
import { outlook, readGame, readGamesOf } from '../../generated/core';
import { shelf } from '../account/storage';

/** How many of the newest are listed. */
export const LISTED = 100;

export interface Tended extends Entry {
  /** Whether it is not over, or something is still to be sent for it. */
  needsCare: boolean;
}

/** By wallet and contract: how many games have been read, and which of them needed care. So each is read once. */
const bookmarks = shelf<{ total: number; ids: number[] }>('games');

export async function readOwnGames(gameContract: GameContract, wallet: Address): Promise<Tended[]> {
  const { kind, contract } = gameContract;
  const place = `${wallet}:${contract}`;
  const known = bookmarks.read()[place] ?? { total: 0, ids: [] };
  const { entries, total } = await readGamesOf(gameContract, wallet, LISTED, known.total);
  const hasAll = entries.length === total;
  const older = hasAll ? [] : known.ids.filter((id) => entries.every(({ gameRef }) => gameRef.id !== id));
  const all = [...entries, ...(await Promise.all(older.map((id) => readGame({ kind, contract, id }))))];

  const needsCare = async ({ gameRef, table }: Entry, age: number) => {
    if (table.seats.every((seat) => seat.wallet !== wallet)) return false;
    if (!table.end) return true;
    // A table does not tell whether a battle's crates are claimed.
    const mayHaveLoot = kind === 'gangwars' && (age < total - known.total || known.ids.includes(gameRef.id));
    const isDoubtful = table.isRanked && (!table.isReported || mayHaveLoot);
    return isDoubtful && outlook(await readGame(gameRef), wallet).chore !== undefined;
  };
  const tend = async ({ gameRef, table }: Entry, age: number) => ({
    gameRef,
    table,
    needsCare: await needsCare({ gameRef, table }, age),
  });
  const games = await Promise.all(all.map(tend));
  if (total > 0) bookmarks.put(place, { total, ids: games.flatMap((game) => (game.needsCare ? game.gameRef.id : [])) });
  return games.filter((game, age) => age < LISTED || game.needsCare);
}
