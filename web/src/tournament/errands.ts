// Doing what the core says is due from a wallet in a tournament.

import { type Address, type LiveKey, readGame } from '../../generated/core';
import { exclusively } from '../account/locks';
import { perform, play } from '../account/send';
import { now } from '../chain/head';
import { refresh } from '../chain/queries';
import { suite } from '../chain/suite';
import { offer } from '../live/offer';
import { takeSeat } from '../table/seating';
import { gameOf, readSheet, type Sheet } from './sheets';

/** The player has agreed to the referee on entering, so the site need not be asked for it. */
async function liveSeat({ referee, gameContract: contract }: Sheet, seat: number) {
  const live = referee ? await offer(contract, referee) : undefined;
  if (referee && !live) throw new Error("This tournament is live, and cannot be played without its site's relay.");
  return live && { ...live, contract, seat };
}

async function run(sheet: Sheet, wallet: Address): Promise<unknown> {
  const errand = sheet.due && sheet.due.at <= now() ? sheet.due.errand : undefined;
  if (!errand) return;
  if ('send' in errand) return perform({ tournament: errand.send }, undefined, wallet);
  const id = 'open' in errand ? 1 : Object.values(errand)[0];
  const gameRef = gameOf(sheet, id);
  if (!gameRef) return;
  if ('leave' in errand) return play(await readGame(gameRef), 'leave', undefined, wallet);
  if ('claim' in errand) return play(await readGame(gameRef), 'claimTimeout', undefined, wallet);
  const what = `Your seat in round ${sheet.rounds.length}`;
  if ('join' in errand) {
    const action = (moveKey?: LiveKey) => ({ play: { gameRef, act: { join: { stake: 0n, moveKey } } } });
    return takeSeat({ what, action, live: await liveSeat(sheet, 1) });
  }
  const { isWhite, opponent } = errand.open;
  const gameContract = { ...gameRef, listing: 'active' } as const;
  const duel = { side: isWhite ? 'white' : 'black', clock: { base: sheet.base, increment: sheet.increment } } as const;
  const action = (moveKey?: LiveKey) => ({
    create: { gameContract, setup: { duel: { ...duel, moveKey } }, stake: 0n, casual: false, invited: [opponent] },
  });
  return takeSeat({ what, action, live: await liveSeat(sheet, 0) });
}

/** It goes by the tournament as it stands now, so with several tabs only the first finds anything. */
export function runErrand(id: number, wallet: Address): Promise<unknown> {
  const work = async () => run(await readSheet(id, wallet), wallet);
  return exclusively(`tournament ${id}`, work).then(() => refresh('game', suite.tournament, id));
}
