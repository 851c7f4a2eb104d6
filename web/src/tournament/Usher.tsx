// Takes a player to each of their boards in one tournament, and back to its standings.

import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { navigate } from 'wouter/use-hash-location';
import type { Address, GameRef } from '../../generated/core';
import { gameQuery } from '../chain/queries';
import { pathOf } from '../chain/suite';
import { useHasPassed } from '../chain/time';
import { persist } from '../lib/persist';
import { announce } from '../shell/alerts';
import { complain, reasonOf } from '../ui/toasts';
import { runErrand } from './errands';
import { boardOf, gameOf, type Sheet, sheetQuery } from './sheets';
import { awaitedRivals, pathOfTournament } from './ties';

/** How long a result stays on the screen. */
const RESULT_MS = 4_000;

/** The longest pause between two tries, as a round does not wait long. */
const RETRY_MS = 5_000;

/** After so many failures in a row the player is told. Fewer are others' being first. */
const FAILURES = 3;

/** A game that is played over days pulls nobody away from their page. */
const SLOW_SECONDS = 86_400;

// A page that is open must not forfeit a round because the site is down by then, and cannot give it these.
void Promise.allSettled([import('../live/keys'), import('../live/Guard'), import('../games/duel'), import('./Page')]);

function Escort({ sheet, gameRef }: { sheet: Sheet; gameRef: GameRef }) {
  const stage = useQuery(gameQuery(gameRef)).data?.table.stage;
  const [path, home, round] = [pathOf(gameRef), pathOfTournament(sheet.id), sheet.rounds.length];
  const isFast = sheet.base < SLOW_SECONDS;
  const [hasPlayed, setPlayed] = useState(false);
  useEffect(() => {
    if (stage !== 'playing') return;
    setPlayed(true);
    if (isFast && location.hash !== `#${path}`) navigate(path);
    return announce(`Round ${round} has begun`, path);
  }, [stage, isFast, path, round]);
  useEffect(() => {
    const goBack = () => location.hash === `#${path}` && navigate(home);
    const timer = hasPlayed && isFast && stage === 'ended' ? setTimeout(goBack, RESULT_MS) : undefined;
    return () => clearTimeout(timer);
  }, [hasPlayed, isFast, stage, path, home]);
  return null;
}

export default function Usher({ id, wallet }: { id: number; wallet: Address }) {
  const { data: sheet, dataUpdatedAt } = useQuery({ ...sheetQuery(id, wallet), retry: true });
  const isDue = useHasPassed(sheet?.due?.at ?? Number.POSITIVE_INFINITY);
  const errand = isDue ? `${JSON.stringify(sheet?.due)} ${dataUpdatedAt}` : undefined;
  const [failures] = useState({ count: 0 });
  useEffect(() => {
    const fail = (error: unknown) => {
      if (++failures.count === FAILURES) complain(`Your tournament cannot go on from here. ${reasonOf(error)}`);
      throw error;
    };
    const work = () => runErrand(id, wallet).then(() => Object.assign(failures, { count: 0 }), fail);
    return errand ? persist(work, 200, RETRY_MS) : undefined;
  }, [errand, id, wallet, failures]);

  const board = sheet && boardOf(sheet, wallet);
  const rival = sheet?.stage === 'playing' ? [board?.white, board?.black].find((it) => it !== wallet) : undefined;
  useEffect(() => {
    if (!rival) return;
    awaitedRivals.set([...awaitedRivals.get(), rival]);
    return () => awaitedRivals.set(awaitedRivals.get().filter((it) => it !== rival));
  }, [rival]);

  // The last game's escort stays until the next game has a table, as it leads back to the standings.
  const own = sheet?.standings.find((it) => it.wallet === wallet);
  const gameRef = sheet && gameOf(sheet, own?.outings.findLast((it) => it?.game)?.game);
  return sheet && gameRef && <Escort key={gameRef.id} sheet={sheet} gameRef={gameRef} />;
}
