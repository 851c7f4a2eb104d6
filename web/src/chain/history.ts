// The games of a wallet's that need looking after, however old they are, with no index.

import type { Address, Entry, GameContract } from '../../generated/core';
import { outlook, readGame, readGamesOf } from '../../generated/core';
import { shelf } from '../account/storage';

/** How many of the newest are always looked at, as a fork can undo an end. */
const NEWEST = 20;

/** By wallet and contract: how many games have been read, and which of them needed care. So each is read once. */
const bookmarks = shelf<{ total: number; ids: number[] }>('games');

/** Those that are not over, or for which something is still to be sent. */
export async function readDueGames(gameContract: GameContract, wallet: Address): Promise<Entry[]> {
  const { kind, contract } = gameContract;
  const place = `${wallet}:${contract}`;
  const known = bookmarks.read()[place] ?? { total: 0, ids: [] };
  const { entries, total } = await readGamesOf(gameContract, wallet, NEWEST, known.total);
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
  const verdicts = await Promise.all(all.map(needsCare));
  const due = all.filter((_, age) => verdicts[age]);
  if (total > 0) bookmarks.put(place, { total, ids: due.map(({ gameRef }) => gameRef.id) });
  return due;
}
