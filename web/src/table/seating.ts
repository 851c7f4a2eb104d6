// The one way to a seat. Whatever could stop it is told first, then the player agrees, and only then money moves.

import { type Action, type Address, type Done, type LiveKey, parseAddress, vetSeat } from '../../generated/core';
import { lacksBackup } from '../account/backup';
import { connected } from '../account/Connect';
import { giveBack, staking } from '../account/channel';
import { keyOf, meOf } from '../account/keys';
import { lock } from '../account/locks';
import { ready } from '../account/ready';
import { saveBackup } from '../account/Saving';
import { perform, transfer } from '../account/send';
import { readFunds } from '../account/wallet';
import { suite } from '../chain/suite';
import { randomHex } from '../lib/bytes';
import type { LiveOffer } from '../live/offer';
import { stopAllWaiting } from '../meet/wanted';
import { complain } from '../ui/toasts';

/** An earlier yes to a game's terms, which stands for the question about its stake. */
export interface Consent {
  /** The house's fee, as the player was shown it. */
  feeBps: number;
  holds(): boolean;
}

export interface Wish {
  /** What to call it. */
  what: string;
  action(moveKey?: LiveKey): Action;
  stake?: bigint;
  /** Asks the player for their yes. The wallet must first send the burner any shortfall. */
  agree?(shortfall: bigint): Promise<boolean>;
  consent?: Consent;
  /** Whether it is in a duel or a race, which ends any wait for another. */
  isExclusive?: boolean;
  live?: LiveOffer & { contract: Address; seat: number };
}

/** All that comes before money moves. It gives nothing if the player backs out, and no `needs` if the seat is theirs. */
export async function clearSeat({ action, stake = 0n, agree, live }: Wish) {
  const wallet = await connected();
  if (!wallet) return undefined;
  const pledge = live?.referee ? { referee: live.referee, salt: randomHex(32) } : undefined;
  const trial = action(live && { address: parseAddress(`0x${randomHex(32)}`), pledge });
  const vet = () => vetSeat(suite.manager, meOf(wallet), trial);

  const needs = await vet();
  if (!needs) return { wallet, vet };
  if (agree && !(await agree(needs.shortfall))) return undefined;
  // The yes may have been long in coming, and no channel is paid for a seat that is gone.
  if (stake > 0n) await vet();
  if ((await ready({ stake, until: needs.until, isShort: needs.shortfall > 0n })) !== wallet) return undefined;
  // A game's secrets are in this browser alone, so losing it would lose the stake.
  const isAtRisk = stake > 0n && !keyOf(wallet) && lacksBackup(wallet, (await readFunds(wallet)).channel);
  if (isAtRisk && !(await saveBackup(wallet, 'Save a backup before you stake'))) return undefined;
  return { wallet, vet, needs };
}

/** Takes a seat. It gives nothing if the player backs out, and no `id` if the wallet had the seat already. */
export async function takeSeat(wish: Wish): Promise<(Done & { wallet: Address }) | undefined> {
  const { what, action, agree, live, consent, isExclusive } = wish;
  const cleared = await clearSeat(wish);
  if (!cleared?.needs) return cleared && { wallet: cleared.wallet, id: undefined };
  const { wallet, vet, needs } = cleared;

  const sit = async () => {
    const [latest, { channel }] = await Promise.all([vet(), readFunds(wallet)]);
    if (!latest) return undefined;
    if (consent?.holds() === false) return false;
    if (isExclusive && !consent) stopAllWaiting();
    if (channel && latest.shortfall > 0n) {
      if (needs.shortfall === 0n && agree && !(await agree(latest.shortfall))) return false;
      await transfer(wallet, channel.burner, 'What your channel lacks for this game', latest.shortfall);
    }
    const moveKey = await live?.keys.prepareSeat({ ...live, wallet });
    return consent?.holds() !== false && perform(action(moveKey), what, wallet);
  };
  // One that waited might be the same seat again, or be taken long after the player has left.
  const release = await lock(`seat ${wallet}`, false);
  if (!release) throw new Error('Another seat of yours is on its way, or waits for your wallet. Nothing was sent.');
  try {
    const done = await staking(wallet, sit);
    return done === false ? undefined : { wallet, id: done?.id };
  } catch (error) {
    await giveBack(wallet).catch(complain);
    throw error;
  } finally {
    release();
  }
}
