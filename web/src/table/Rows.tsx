// Games in a list.

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Entry, Game } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { Emblem } from '../art/Cover';
import { gameQuery } from '../chain/queries';
import { pathOf } from '../chain/suite';
import { clockName, GAMES } from '../games/catalog';
import { useLatest } from '../live/states';
import { nameOf } from '../ui/Player';
import { Amount, counted, dateOf } from '../ui/words';
import { useOutlook } from './outlook';

export function Row({ entry, detail, children }: { entry: Entry; detail?: string; children: ReactNode }) {
  const { gameRef, table } = entry;
  const wallet = useAddress();
  const names = table.seats.map((seat) => (seat.wallet === wallet ? 'You' : nameOf(seat.wallet)));
  const pot = table.stage === 'open' ? table.minStake : table.pot;
  const who = names.length > 2 ? counted(names.length, 'player') : names.join(' and ');
  return (
    <li>
      <Link href={pathOf(gameRef)} className="entry">
        <Emblem kind={gameRef.kind} />
        <span>
          <b>
            {GAMES[gameRef.kind].name} {gameRef.id}
          </b>
          <small>
            {[who, detail].filter(Boolean).join(' · ')}
            {pot > 0n && (
              <>
                {' · '}
                <Amount of={pot} />
              </>
            )}
          </small>
        </span>
        {children}
      </Link>
    </li>
  );
}

export function GameRow({ game }: { game: Game }) {
  const [latest, isIdle] = useLatest(game);
  const prospect = useOutlook(latest);
  const isOverdue = game.table.stage === 'playing' && game.clock !== undefined && prospect.isLate;
  const isMyTurn = prospect.isMyTurn && !isIdle && !isOverdue;
  const wallet = useAddress();
  const { stage, seats, invited, isRanked, end } = game.table;
  const isInvited = stage === 'open' && invited.some((guest) => guest === wallet);
  const open = isInvited ? 'For you' : `${seats.length} of ${game.capacity}`;
  const state = isMyTurn
    ? 'Your turn'
    : { open, playing: isOverdue ? 'Time is up' : 'Playing', ended: end && dateOf(end.at) }[stage];
  const detail = [
    game.clock && clockName(game.clock),
    game.live && (game.live.referee ? 'live' : 'live, with no referee'),
    stage !== 'ended' && (isRanked ? 'ranked' : 'casual'),
  ];
  return (
    <Row entry={game} detail={detail.filter(Boolean).join(' · ')}>
      <span className={isMyTurn || isInvited || isOverdue ? 'tag hot' : 'tag'}>{state}</span>
    </Row>
  );
}

/** A game that is kept up to date. */
export function FreshRow({ entry }: { entry: Entry }) {
  const { data: game } = useQuery(gameQuery(entry.gameRef));
  return game && <GameRow game={game} />;
}

interface ListProps {
  title: string;
  /** What stands there instead of nothing. */
  empty: string;
  children: ReactNode[];
}

export function List({ title, empty, children }: ListProps) {
  return (
    <section className="panel" aria-label={title}>
      <h2>{title}</h2>
      {children.length > 0 ? <ul className="entries">{children}</ul> : <p className="empty">{empty}</p>}
    </section>
  );
}
