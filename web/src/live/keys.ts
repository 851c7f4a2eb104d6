// Move keys and their logs. They are in IndexedDB, whose changes no other tab can cross or miss.
import { createStore, get, type UseStore, update } from 'idb-keyval';
import type { Address, Game, LiveKey, LiveSeat } from '../../generated/core';
import { moveSeedOf, newLog, newMoveSeed } from '../../generated/core';
import { keyFrom, meOf } from '../account/keys';
import { site } from '../chain/site';
import { randomHex } from '../lib/bytes';

interface Kept {
  seed: string;
  /** The seat's log. */
  book: string;
}

/** The number is the version of the format. */
const LAX = createStore('inkade-live-1', 'keys');

/** A write counts only once it is on the disk, or a power cut could let a second move out at one ply. */
const STORE: UseStore = (mode, use) =>
  LAX('readonly', ({ transaction, name }) =>
    use(transaction.db.transaction(name, mode, { durability: 'strict' }).objectStore(name)),
  );

/** Stores a key with its first log, unless it is here already. */
async function keep(seed: string, book: string): Promise<Address> {
  const { address } = keyFrom('ecdsa', seed);
  await update<Kept>(address, (stored) => stored ?? { seed, book }, STORE);
  return address;
}

export interface Seating {
  contract: Address;
  seat: number;
  wallet: Address;
  referee?: Address;
}

/**
 * Readies a seat, and gives its move key. With no referee that is in no backup, so that no second device can sign
 * another turn at the same ply.
 */
export async function prepareSeat({ contract, seat, wallet, referee }: Seating): Promise<LiveKey> {
  if (!referee) return { address: await keep(randomHex(32), newLog(seat, false)) };
  const { salt, seed } = await newMoveSeed(site.manager, meOf(wallet), contract, randomHex(16));
  return { address: await keep(seed, newLog(seat, false)), pledge: { referee, salt } };
}

/** The same for solitaire, which has no log. */
export async function prepareDeal({ contract, wallet, referee = '' }: Seating): Promise<LiveKey> {
  const { salt, seed } = await newMoveSeed(site.manager, meOf(wallet), contract, randomHex(16));
  return { address: keyFrom('ecdsa', seed).address, pledge: { referee, salt } };
}

/** What this browser has of a seat, which may be nothing. A refereed seat's key follows from the backup. */
export async function openSeat(game: Game, seat = -1): Promise<Pick<LiveSeat, 'load' | 'replace' | 'sign'>> {
  const [key = '', wallet] = [game.live?.keys[seat], game.table.seats[seat]?.wallet];
  const seed = wallet && moveSeedOf(game, seat, meOf(wallet));
  if (seed) await keep(seed, newLog(seat, true));
  const kept = await get<Kept>(key, LAX);
  return {
    sign: kept ? keyFrom('ecdsa', kept.seed).sign : () => undefined,
    load: async () => (await get<Kept>(key, LAX))?.book,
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
