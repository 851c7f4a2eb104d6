// Whether a duel's moves go through the site, and under which referee.

import {
  type Address,
  type Clock,
  dealsLive,
  type Game,
  hasLiveGames,
  suitsLive,
  takesRulings,
  type Way,
} from '../../generated/core';
import { currentReferee, hasReferee, hasRelay, site } from '../chain/site';

export type { Way };

/** A seat that is to be live. */
export interface LiveOffer {
  /** In solitaire, the dealer. */
  referee?: Address;
  keys: Pick<typeof import('./keys'), 'prepareSeat'>;
}

export const wayOf = ({ live }: Game): Way => (live ? (live.referee ? 'refereed' : 'unrefereed') : 'chain');

/** The way that needs no choosing. A game with no referee is never it. */
export const usualWay = (clock: Clock): Way => (hasReferee && suitsLive(clock) ? 'refereed' : 'chain');

/** The usual way, unless the contract or the site cannot have it just now. */
export async function workingWay(contract: Address, clock: Clock): Promise<Way> {
  return (await offerToOpen(contract, clock)) ? 'refereed' : 'chain';
}

export async function offer(contract: Address, referee?: Address) {
  if (!hasRelay || !(await hasLiveGames(contract))) return undefined;
  // The site may be gone by the time that the game needs its guard.
  const [keys] = await Promise.all([import('./keys'), import('./Guard')]);
  return { referee, keys };
}

/** For a ranked game of solitaire, if the site deals it. */
export async function offerToDeal(contract: Address): Promise<LiveOffer | undefined> {
  if (!site.dealer || !(await dealsLive(contract, site.dealer))) return undefined;
  return { referee: site.dealer, keys: { prepareSeat: (await import('./keys')).prepareDeal } };
}

const NOT_LIVE = 'This game cannot be played live at this site.';

/** For a new table. A way that was asked for is never changed unsaid. */
export async function offerToOpen(contract: Address, clock: Clock, asked?: Way): Promise<LiveOffer | undefined> {
  const way = asked ?? usualWay(clock);
  if (way === 'chain') return undefined;
  const referee = way === 'refereed' && (await takesRulings(contract)) ? await currentReferee() : undefined;
  const lacksReferee = way === 'refereed' && !referee;
  const live = lacksReferee ? undefined : await offer(contract, referee);
  if (live || !asked) return live;
  throw new Error(
    lacksReferee ? 'This site has no referee for this game now. Play with each move on the chain.' : NOT_LIVE,
  );
}

/** Whether a table's referee, if it has one, is this site's. Any other could be the opponent's friend. */
export const isTrusted = async ({ live }: Game): Promise<boolean> =>
  !live?.referee || (hasReferee && live.referee === (await currentReferee()));

export const FOREIGN = 'This table names a referee that this site does not offer, and who could pick the loser.';

/** For the free seat of a table. One with no referee is played live only if that is asked for. */
export async function offerToJoin(game: Game, asked?: Way): Promise<LiveOffer | undefined> {
  const { live, gameRef } = game;
  if (!live || (!live.referee && asked !== 'unrefereed')) return undefined;
  if (!(await isTrusted(game))) throw new Error(FOREIGN);
  const made = await offer(gameRef.contract, live.referee);
  if (!made) throw new Error(NOT_LIVE);
  return made;
}
