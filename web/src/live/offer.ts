import { type Address, type Clock, canPlayLive } from '../../generated/core';
import { meOf } from '../account/keys';
import { hasRelay, site } from '../chain/site';

/** The way to a move key, if a wallet can play live at a contract. */
export async function liveFor(contract: Address, wallet: Address, clock: Clock) {
  if (!hasRelay || !(await canPlayLive(site.manager, meOf(wallet), contract, clock))) return undefined;
  // The site may be gone by the time that the game needs its guard.
  const [keys] = await Promise.all([import('./keys'), import('./Guard')]);
  return keys;
}
