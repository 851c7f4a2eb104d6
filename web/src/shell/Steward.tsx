// Looks after a wallet's games, whichever page is open: it sends what is due, and says whose turn it is.

import { useQueries, useQuery } from '@tanstack/react-query';
import { lazy, Suspense, useEffect, useState } from 'react';
import type { Address, Entry, Game } from '../../generated/core';
import { giveBack } from '../account/channel';
import { shelves } from '../account/notes';
import { play } from '../account/send';
import { dueQuery, fundsQuery, gameQuery } from '../chain/queries';
import { pathOf, suite } from '../chain/suite';
import { GAMES } from '../games/catalog';
import { gameName } from '../games/names';
import { ownGamesQuery } from '../games/other/queries';
import { persist } from '../lib/persist';
import { useStore } from '../lib/store';
import { useLatest } from '../live/states';
import { clearUp, isTableOf, seatings } from '../meet/leftovers';
import { useNames } from '../people/names';
import { useGamesOf } from '../table/mine';
import { useOutlook } from '../table/outlook';
import { seatOf } from '../table/seats';
import { announceOverdue, announceTurn } from './alerts';
import { Boundary } from './Boundary';

const Guard = lazy(() => import('../live/Guard'));

/** Each seat waits this much longer than the one before, so that not all pay for what anyone may send. */
const STAGGER_MS = 300;

/** For how long a stake may lie with the burner. A terminal that shares it could be about to place it. */
const SURPLUS_MS = 15_000;

/** So many of the last games to end are looked at for a chore. */
const RECENT = 10;

function Care({ game, wallet }: { game: Game; wallet: Address }) {
  const [latest, isIdle] = useLatest(game);
  const { isMyTurn } = useOutlook(latest, wallet);
  // A live game's own clock brings nothing due on the chain.
  const { chore, isLate } = useOutlook(game, wallet);
  const { gameRef, table } = game;
  const path = pathOf(gameRef);
  const seat = seatOf(table, wallet);

  /** The game in which a chore was left undone, as it needs the wallet itself. */
  const [stuck, setStuck] = useState<Game>();
  useEffect(() => {
    const tend = async () => (await play(game, 'chore', undefined, wallet)) ?? setStuck(game);
    if (chore && seat !== undefined) return persist(tend, seat * STAGGER_MS);
  }, [game, chore, seat, wallet]);

  const isLeftOver = isTableOf(useStore(seatings)[wallet], game) && seat !== undefined;
  useEffect(() => (isLeftOver ? persist(() => clearUp(game, wallet), 0) : undefined), [isLeftOver, game, wallet]);

  const [rival, ...more] = table.seats.filter((taken) => taken.wallet !== wallet);
  const nameOf = useNames();
  const name = gameName(gameRef) + (rival && more.length === 0 ? ` against ${nameOf(rival.wallet)}` : '');
  const isOverdue = isLate && table.stage === 'playing' && GAMES[gameRef.kind].isDuel;
  const isWarned = isOverdue || (isLate && isMyTurn && gameRef.kind === 'rhascau');
  useEffect(() => (isWarned ? announceOverdue(path) : undefined), [isWarned, path]);
  const isCalled =
    (isMyTurn && !isIdle && !isOverdue && !GAMES[gameRef.kind].isSolo) || (stuck === game && table.stage === 'playing');
  useEffect(() => (isCalled ? announceTurn(path, name) : undefined), [isCalled, path, name]);
  return (
    <Boundary isHidden>
      <Suspense>{game.live && !table.end && <Guard game={game} seat={seat} />}</Suspense>
    </Boundary>
  );
}

function Watcher({ entry, wallet }: { entry: Entry; wallet: Address }) {
  const { data: game } = useQuery(gameQuery(entry.gameRef));
  return game && <Care game={game} wallet={wallet} />;
}

export function Steward({ wallet }: { wallet: Address }) {
  const hasSurplus = useQuery(fundsQuery(wallet)).data?.channel?.hasSurplus;
  const isSending = Object.keys(useStore(shelves.pending)).some((place) => place.startsWith(wallet));
  useEffect(() => {
    if (hasSurplus && !isSending) return persist(() => giveBack(wallet), SURPLUS_MS);
  }, [hasSurplus, isSending, wallet]);

  const games = [...useGamesOf(wallet, RECENT).games, ...(useQuery(dueQuery(wallet)).data?.games ?? [])];
  const elsewhere = useQueries({ queries: suite.others.map((other) => ownGamesQuery(other, wallet)) });
  games.push(...elsewhere.flatMap(({ data = [] }) => data));
  const byPath = new Map(games.map((entry) => [pathOf(entry.gameRef), entry]));
  return [...byPath].map(([path, entry]) => (
    <Boundary key={path} isHidden>
      <Watcher entry={entry} wallet={wallet} />
    </Boundary>
  ));
}
