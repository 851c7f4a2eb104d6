// Sitting down at a table.

import { duelOf, type Game, readGame, readHaste, rhascauOf, startOf, winningsOfJoining } from '../../generated/core';
import { refresh } from '../chain/queries';
import { pathOf } from '../chain/suite';
import { gameName } from '../games/names';
import { wayOn } from '../lib/navigation';
import { offerToJoin, type Way } from '../live/offer';
import { isTableOf, seatings } from '../meet/leftovers';
import { confirm } from '../ui/dialogs';
import { type Consent, takeSeat } from './seating';
import { agree, duelTerms, raceTerms } from './wager';

const ODD_START =
  'This game does not begin as usual, but from a position that your opponent chose. Look at the board first.';

/** Takes a seat at a duel or a race as the chain has it, and tells whether the player went along. */
export async function sitDown(game: Game, way?: Way, consent?: Consent): Promise<boolean> {
  const { table, clock, gameRef } = game;
  const [stake, rivals] = [table.minStake, table.seats.map((seat) => seat.wallet)];
  const live = await offerToJoin(game, way);
  const haste = clock && !live && (await readHaste(gameRef.contract, clock));
  if (haste && !(await confirm('A fast clock', <p>{haste} You may lose on time.</p>, 'Sit down'))) return false;
  const terms = clock ? duelTerms(clock, live) : raceTerms(rhascauOf(game).turnSeconds);
  const wager = { stake, feeBps: table.feeBps, ...winningsOfJoining(game), ...terms, rivals, consent };
  const seated = await takeSeat({
    what: `Your seat at ${gameName(gameRef)}`,
    action: (moveKey) => ({ play: { gameRef, act: { join: { stake, moveKey } } } }),
    stake,
    consent,
    isExclusive: true,
    agree: (shortfall) => agree(wager, shortfall),
    live: live && { ...live, contract: gameRef.contract, seat: 1 },
  }).finally(() => refresh('game', gameRef.contract, gameRef.id));
  return seated !== undefined;
}

/** Takes a seat at a table that the player has picked, and goes to it. */
export async function join({ gameRef }: Game, way?: Way): Promise<void> {
  const goOn = wayOn();
  // The terms of a stake are the chain's, and never a list's.
  const game = await readGame(gameRef);
  const isOdd =
    gameRef.kind === 'other' ? !game.table.isRanked : game.clock && duelOf(game).fen !== startOf(gameRef.kind);
  if (isOdd && !(await confirm('An unusual start', <p>{ODD_START}</p>, 'Sit down'))) return goOn(pathOf(gameRef));
  const wallet = game.table.invited.find((guest) => isTableOf(seatings.read()[guest], game));
  if (wallet) seatings.remove(wallet);
  if (await sitDown(game, way)) goOn(pathOf(gameRef));
}
