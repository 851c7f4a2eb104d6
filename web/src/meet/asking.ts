// Asking for a game: with anyone, by a link, by name, or again.

import { randomBytes } from '@noble/hashes/utils.js';
import { type Address, type GameContract, makeWish, type Proposal } from '../../generated/core';
import { connected } from '../account/Connect';
import { levelOf } from '../bots/roster';
import { hasMatchmaker } from '../chain/site';
import { contractOf } from '../chain/suite';
import { wayOn } from '../lib/navigation';
import { workingWay } from '../live/offer';
import { readPeople } from '../people/names';
import { join } from '../table/joining';
import { consentTo, open, usualClock } from '../table/opening';
import { pursue } from './pursuit';
import { tableFor } from './tables';
import { meetingPath, orderOf, wishOf } from './wishes';

function placeOf({ kind }: Proposal): GameContract {
  const gameContract = contractOf(kind);
  if (!gameContract) throw new Error('This site takes no new games of that kind.');
  return gameContract;
}

/** Opens a wish's table at once. It is reserved for those whom the wish names, and they can sit down later. */
export function openNow(code: string, wallet: Address): Promise<void> {
  const { proposal, others } = wishOf(code, wallet);
  return open(placeOf(proposal), orderOf(proposal, others));
}

/** Has the player agree to a wish, and tells whether they now wait for it. Some can be had without waiting. */
export async function meet(code: string): Promise<boolean> {
  const wallet = await connected();
  if (!wallet) return false;
  const { proposal, players, others, seats, isLink, isSlow } = wishOf(code, wallet);
  const table = players.length > 0 || !hasMatchmaker ? await tableFor(code, wallet) : undefined;
  if (table) return join(table, proposal.way).then(() => false);
  const people = await readPeople(others);
  const hasBot = others.length === seats - 1 && (others.some(levelOf) || people.some(({ bot }) => bot));
  const isHostAway = isLink && isSlow && others.length > 0 && !people[0]?.online;
  if (!hasMatchmaker || hasBot || isHostAway) return openNow(code, wallet).then(() => false);
  const feeBps = await consentTo(placeOf(proposal), { ...orderOf(proposal), rivals: others });
  if (feeBps !== undefined) void pursue({ code, wallet, feeBps });
  return feeBps !== undefined;
}

/** With no `guests` it is a seek, and with none named a link. It goes to the page on which the player waits. */
export async function ask(proposal: Proposal, guests?: Address[]): Promise<void> {
  const [goOn, wallet] = [wayOn(), await connected()];
  if (!wallet) return;
  const code = makeWish(proposal, guests ? [wallet, ...guests] : [], randomBytes(12));
  if (await meet(code)) goOn(meetingPath(code));
}

export async function quickGame(gameContract: GameContract): Promise<void> {
  const way = await workingWay(gameContract.contract, await usualClock(gameContract));
  return ask({ kind: gameContract.kind, stake: 0n, isRanked: true, clock: await usualClock(gameContract, way), way });
}
