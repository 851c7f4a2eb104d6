// Move keys and their logs. They are in IndexedDB, whose changes no other tab can cross or miss.
import { createStore, get, set, update } from 'idb-keyval';
import { type Address, type LiveSeat, newLog } from '../../generated/core';
import { provide } from '../account/channel';
import { keyFrom } from '../account/keys';
import { randomHex } from '../lib/bytes';

interface Kept {
  seed: string;
  /** The seat's log. */
  book: string;
}

/** The number is the version of the format. */
const STORE = createStore('inkade-live-1', 'keys');

/**
 * Readies a seat, and gives its move key. That is in no backup, so that no second device can sign another turn
 * at the same ply. The seat itself must be held by a key that is here, as a contest cannot wait for a prompt.
 */
export async function prepareSeat(seat: number, wallet: Address, stake: bigint): Promise<Address> {
  await provide(wallet, stake);
  const seed = randomHex(32);
  const { address } = keyFrom('ecdsa', seed);
  await set(address, { seed, book: newLog(seat) } satisfies Kept, STORE);
  return address;
}

/** What this browser has of the seat with a move key, which may be nothing. */
export async function openSeat(key = ''): Promise<Pick<LiveSeat, 'load' | 'replace' | 'sign'>> {
  const kept = await get<Kept>(key, STORE);
  return {
    sign: kept ? keyFrom('ecdsa', kept.seed).sign : () => undefined,
    load: async () => (await get<Kept>(key, STORE))?.book,
    async replace(old, log) {
      let isCurrent = false;
      const swap = (stored?: Kept) => {
        isCurrent = stored?.book === old;
        return stored && isCurrent ? { ...stored, book: log } : stored;
      };
      await update<Kept | undefined>(key, swap, STORE);
      return isCurrent;
    },
  };
}
