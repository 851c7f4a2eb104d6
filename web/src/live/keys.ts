// Move keys and their books. They are in IndexedDB, whose changes no other tab can cross or miss.

import { createStore, get, set, update } from 'idb-keyval';
import { type Address, type Clock, hasLiveGames, liveLasts, newBook } from '../../generated/core';
import { provide } from '../account/channel';
import { keyFrom, keyOf } from '../account/keys';
import { readFunds } from '../account/wallet';
import { now } from '../chain/head';
import { randomHex } from '../lib/bytes';

interface Kept {
  seed: string;
  book: string;
}

/** The number is the version of the format. */
const STORE = createStore('inkade-live-1', 'keys');

/** Whether a wallet could see a live game at a contract through. */
export async function canPlayLive(contract: Address, wallet: Address, clock: Clock): Promise<boolean> {
  const { channel } = await readFunds(wallet);
  const canAct = keyOf(wallet) !== undefined || (channel?.expiresAt ?? 0) > now() + liveLasts(clock);
  return canAct && hasLiveGames(contract);
}

/**
 * Readies a seat, and gives its move key. That is in no backup, so that no second device can sign another turn
 * at the same ply. The seat itself must be held by a key that is here, as a contest cannot wait for a prompt.
 */
export async function prepareSeat(seat: number, wallet: Address, stake: bigint): Promise<Address> {
  await provide(wallet, stake);
  const seed = randomHex(32);
  const { address } = keyFrom('ecdsa', seed);
  await set(address, { seed, book: newBook(seat, true) } satisfies Kept, STORE);
  return address;
}

export const readKept = (key: Address): Promise<Kept | undefined> => get(key, STORE);

/** Changes a book as it is stored, and gives it once it is stored again. */
export async function changeKept(key: Address, change: (book: string) => string): Promise<string> {
  let book = '';
  const changed = (kept?: Kept) => {
    if (!kept) throw new Error("This game's move key is no longer in this browser. Reload the page.");
    book = change(kept.book);
    return { ...kept, book };
  };
  await update(key, changed, STORE);
  return book;
}
