// Whether a duel's moves go through the site, and under which referee.

import { type Address, type Clock, canPlayLive, type Game, suitsLive, takesRulings } from '../../generated/core';
import { meOf } from '../account/keys';
import { currentReferee, hasReferee, hasRelay, site } from '../chain/site';

/** How a duel's moves are made. */
export type Way = 'refereed' | 'unrefereed' | 'chain';

/** A seat that is to be live. */
export interface LiveOffer {
  referee?: Address;
  keys: typeof import('./keys');
}

export const wayOf = ({ live }: Game): Way => (live ? (live.referee ? 'refereed' : 'unrefereed') : 'chain');

/** The way that needs no choosing. A game with no referee is never it. */
export const usualWay = (clock: Clock): Way => (hasReferee && suitsLive(clock) ? 'refereed' : 'chain');

async function offer(contract: Address, wallet: Address, clock: Clock, referee?: Address) {
  if (!hasRelay || !(await canPlayLive(site.manager, meOf(wallet), contract, clock))) return undefined;
  // The site may be gone by the time that the game needs its guard.
  const [keys] = await Promise.all([import('./keys'), import('./Guard')]);
  return { referee, keys };
}

const EXPIRING = 'Your channel could expire before a live game is settled. Renew it on the Wallet page.';

/** For a new table. A way that was asked for is never changed unsaid. */
export async function offerToOpen(
  contract: Address,
  wallet: Address,
  clock: Clock,
  asked?: Way,
): Promise<LiveOffer | undefined> {
  const way = asked ?? usualWay(clock);
  if (way === 'chain') return undefined;
  const referee = way === 'refereed' && (await takesRulings(contract)) ? await currentReferee() : undefined;
  const lacksReferee = way === 'refereed' && !referee;
  const live = lacksReferee ? undefined : await offer(contract, wallet, clock, referee);
  if (live || !asked) return live;
  throw new Error(
    lacksReferee ? 'This site has no referee for this game now. Play with each move on the chain.' : EXPIRING,
  );
}

/** Whether a table's referee, if it has one, is this site's. Any other could be the opponent's friend. */
export const isTrusted = async ({ live }: Game): Promise<boolean> =>
  !live?.referee || (hasReferee && live.referee === (await currentReferee()));

export const FOREIGN = 'This table names a referee that this site does not offer, and who could pick the loser.';

/** For the free seat of a table. One with no referee is played live only if that is asked for. */
export async function offerToJoin(game: Game, wallet: Address, asked?: Way): Promise<LiveOffer | undefined> {
  const { clock, live, gameRef } = game;
  if (!clock || !live || (!live.referee && asked !== 'unrefereed')) return undefined;
  if (!(await isTrusted(game))) throw new Error(FOREIGN);
  const made = await offer(gameRef.contract, wallet, clock, live.referee);
  if (!made) throw new Error(EXPIRING);
  return made;
}
