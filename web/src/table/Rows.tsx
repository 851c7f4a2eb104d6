// Games in a list.

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Address, Entry, Game } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { gameQuery } from '../chain/queries';
import { pathOf } from '../chain/suite';
import { clockName } from '../games/catalog';
import { useLatest } from '../live/states';
import { useNames } from '../people/names';
import { Amount, counted, dateOf } from '../ui/words';
import { Line } from './Listing';
import { useOutlook } from './outlook';
import { seatOf } from './seats';

export function Row({ entry, detail, children }: { entry: Entry; detail?: string; children: ReactNode }) {
  const { gameRef, table } = entry;
  const [wallet, nameOf] = [useAddress(), useNames()];
  const names = table.seats.map((seat) => (seat.wallet === wallet ? 'You' : nameOf(seat.wallet)));
  const pot = table.stage === 'open' ? table.minStake : table.pot;
  const who = names.length > 2 ? counted(names.length, 'player') : names.join(' and ');
  const words = (
    <>
      {[who, detail].filter(Boolean).join(' · ')}
      {pot > 0n && (
        <>
          {' · '}
          <Amount of={pot} />
        </>
      )}
    </>
  );
  return (
    <Line gameRef={gameRef} path={pathOf(gameRef)} detail={words}>
      {children}
    </Line>
  );
}

const FATES = { won: 'Won', lost: 'Lost', drawn: 'Drawn', calledOff: 'Called off' };

/** How a game ended for a wallet, or if that had no seat, who won it. */
export function Ending({ game: { table, fates }, wallet }: { game: Game; wallet?: Address }) {
  const nameOf = useNames();
  const own = fates[seatOf(table, wallet) ?? -1];
  const [winner, ...more] = table.seats.filter((_, seat) => fates[seat] === 'won');
  const victory = winner && (more.length > 0 ? 'Fought' : `${nameOf(winner.wallet)} won`);
  const words = own ? FATES[own] : (victory ?? FATES[fates[0] ?? 'calledOff']);
  return <span className={own === 'won' ? 'tag gold' : 'tag'}>{words}</span>;
}

/** Unless it is fresh, its deadline may have moved since it was listed. */
export function GameRow({ game, isFresh }: { game: Game; isFresh?: boolean }) {
  const [latest, isIdle] = useLatest(game);
  const prospect = useOutlook(latest);
  const isOverdue = isFresh && game.table.stage === 'playing' && game.clock !== undefined && prospect.isLate;
  const isMyTurn = prospect.isMyTurn && !isIdle && !isOverdue;
  const wallet = useAddress();
  const { stage, seats, invited, isRanked, end } = game.table;
  const isInvited = stage === 'open' && invited.some((guest) => guest === wallet);
  const open = isInvited ? 'For you' : `${seats.length} of ${game.capacity}`;
  const state = isMyTurn
    ? 'Your turn'
    : { open, playing: isOverdue ? 'Time is up' : 'Playing', ended: undefined }[stage];
  const detail = [
    game.clock && clockName(game.clock),
    game.live && (game.live.referee ? 'live' : 'live, with no referee'),
    end ? dateOf(end.at) : isRanked ? 'ranked' : 'casual',
  ];
  return (
    <Row entry={game} detail={detail.filter(Boolean).join(' · ')}>
      {end ? (
        <Ending game={game} wallet={wallet} />
      ) : (
        <span className={isMyTurn || isInvited || isOverdue ? 'tag hot' : 'tag'}>{state}</span>
      )}
    </Row>
  );
}

/** A game that is kept up to date. */
export function FreshRow({ listed }: { listed: Game }) {
  return <GameRow game={useQuery(gameQuery(listed.gameRef)).data ?? listed} isFresh />;
}
