// How a game ended, and what it brought.

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Address, End, Game, Kind, Venue } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { awardsQuery, openQuery } from '../chain/queries';
import { venueOf } from '../chain/suite';
import { isDuel, type ViewProps } from '../games/catalog';
import { Button } from '../ui/controls';
import { Name, nameOf } from '../ui/Player';
import { capital, Facts, tokens } from '../ui/words';
import { join, offerRematch, rematchIn } from './seating';
import { potOf } from './seats';

function headline({ table, spot }: Game, end: End, seat?: number): string {
  if (end.isVoid) return 'Called off';
  if (end.winner === undefined) return spot.kind === 'solitaire' ? 'Given up' : 'A draw';
  if (end.winner === seat) return 'You won';
  return seat !== undefined && isDuel(spot.kind) ? 'You lost' : `${nameOf(table.seats[end.winner]?.wallet ?? '')} won`;
}

function Points({ game: { spot, table }, kind }: { game: Game; kind: Kind }) {
  const wallet = useAddress();
  const { data: awards = [] } = useQuery({ ...awardsQuery(spot), enabled: table.isReported });
  if (!table.isRanked) return <small>This game was not ranked, so it gives no points.</small>;
  const own = awards.filter((award) => award.wallet === wallet);
  return (
    <ul className="awards" aria-label="Points">
      {(isDuel(kind) || own.length === 0 ? awards : own).map(({ wallet, words, rating }) => (
        <li key={wallet}>
          <Name address={wallet} />
          <span>
            Points {words}
            {rating !== undefined && `. Rating ${rating}`}
          </span>
        </li>
      ))}
    </ul>
  );
}

function Rematch({ game, seat, venue, wallet }: Required<ViewProps> & { venue: Venue; wallet: Address }) {
  const offered = rematchIn(useQuery(openQuery(venue)).data ?? [], game, wallet);
  return (
    <Button className="primary" onPress={() => (offered ? join(offered) : offerRematch(venue, game, seat))}>
      {offered ? 'Accept the rematch' : 'Rematch'}
    </Button>
  );
}

export interface Verdict {
  /** In place of the usual headline. */
  title?: string;
  isWin?: boolean;
  /** In place of the rematch. */
  next?: ReactNode;
}

export function Result({ game, seat, end, title, isWin, next }: ViewProps & Verdict & { end: End }) {
  const wallet = useAddress();
  const { spot, table, capacity } = game;
  const venue = venueOf(spot.kind);
  const isStaked = potOf(table) > 0n && spot.kind !== 'solitaire';
  const isWon = isWin ?? (seat !== undefined && end.winner === seat);
  return (
    <section className={isWon ? 'panel stack result won' : 'panel stack result'} aria-label="Result">
      <div role="status">
        <h2>{title ?? headline(game, end, seat)}</h2>
        <p>{capital(end.reason)}</p>
      </div>
      {isStaked &&
        (end.winner === undefined ? (
          <p>The stakes have been paid back, with no fee.</p>
        ) : (
          <Facts
            rows={[
              ['Prize', tokens(end.prize)],
              ["The house's fee", tokens(end.fee)],
            ]}
          />
        ))}
      {!end.isVoid && <Points game={game} kind={spot.kind} />}
      {next ??
        (venue && wallet && seat !== undefined && table.seats.length === capacity && (
          <Rematch game={game} seat={seat} venue={venue} wallet={wallet} />
        ))}
    </section>
  );
}
