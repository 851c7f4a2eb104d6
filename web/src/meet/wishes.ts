// A wish for a game, in words and as the order for its table.

import { type Address, type Proposal, readWish, type Wished } from '../../generated/core';
import { clockName, GAMES } from '../games/catalog';
import { anySide, type Order } from '../table/opening';
import { spanWords, tokens } from '../ui/words';

export const meetingPath = (code: string): string => `/meet/${code}`;

/** The wish with a code, from a wallet's seat, and the others whom it names. */
export function wishOf(code: string, wallet?: Address): Wished & { others: Address[] } {
  const wish = readWish(code, wallet);
  return { ...wish, others: wish.players.filter((player) => player !== wallet) };
}

export function orderOf(proposal: Proposal, invited: Address[] = [], drawn = anySide()): Order {
  const { kind, stake, isRanked, clock, way, side = drawn, position } = proposal;
  const setup = GAMES[kind].isDuel ? { duel: { side, clock, position } } : { rhascau: { turnSeconds: clock.base } };
  return { setup, stake, casual: !isRanked, invited, way };
}

const WAYS = { refereed: 'live', unrefereed: 'live, with no referee', chain: 'each move on the chain' };

/** All of its terms but the kind of game. */
export function termsWords({ kind, stake, isRanked, clock, way, side, position }: Proposal): string {
  const pace = GAMES[kind].isDuel ? [clockName(clock), WAYS[way]] : [`${spanWords(clock.base)} a turn`];
  const rest = [position && 'from a set position', side && `you have ${side}`, stake > 0n && `for ${tokens(stake)}`];
  return [...pace, isRanked ? 'ranked' : 'casual', ...rest].filter(Boolean).join(' · ');
}
