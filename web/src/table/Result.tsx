// How a game ended, and what it brought.

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Address, End, Game, Kind } from '../../generated/core';
import { BackupOffer } from '../account/Saving';
import { useAddress } from '../account/wallet';
import { awardsQuery } from '../chain/queries';
import { contractOf } from '../chain/suite';
import { GAMES, type ViewProps } from '../games/catalog';
import { Rematch } from '../meet/Rematch';
import { useNames } from '../people/names';
import { Name } from '../ui/Player';
import { capital, Facts, tokens } from '../ui/words';

function headline({ table, gameRef }: Game, end: End, nameOf: (wallet: Address) => string, seat?: number): string {
  if (end.isVoid) return 'Called off';
  if (end.winner === undefined) return GAMES[gameRef.kind].isSolo ? 'Given up' : 'A draw';
  if (end.winner === seat) return 'You won';
  return seat !== undefined && GAMES[gameRef.kind].isDuel
    ? 'You lost'
    : `${nameOf(table.seats[end.winner]?.wallet ?? '')} won`;
}

function Points({ game: { gameRef, table }, kind }: { game: Game; kind: Kind }) {
  const wallet = useAddress();
  const { data: awards = [], isError } = useQuery({ ...awardsQuery(gameRef), enabled: table.isReported });
  if (!table.isRanked) return <small>This game was not ranked, so it gives no points.</small>;
  if (isError) return <small>Its points are in a block that the node no longer has.</small>;
  const own = awards.filter((award) => award.wallet === wallet);
  return (
    <ul className="awards" aria-label="Points">
      {(GAMES[kind].isDuel || own.length === 0 ? awards : own).map(({ wallet, words, rating }) => (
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

export interface Verdict {
  /** In place of the usual headline. */
  title?: string;
  isWin?: boolean;
  /** In place of the rematch. */
  next?: ReactNode;
}

export function Result({ game, seat, end, title, isWin, next }: ViewProps & Verdict & { end: End }) {
  const wallet = useAddress();
  const nameOf = useNames();
  const { gameRef, table, capacity } = game;
  const gameContract = contractOf(gameRef.kind);
  const isStaked = table.pot > 0n;
  const isWon = isWin ?? (seat !== undefined && end.winner === seat);
  return (
    <section className={isWon ? 'panel stack result won' : 'panel stack result'} aria-label="Result">
      <div role="status">
        <h2>{title ?? headline(game, end, nameOf, seat)}</h2>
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
      {!end.isVoid && <Points game={game} kind={gameRef.kind} />}
      {wallet && seat !== undefined && table.isRanked && <BackupOffer address={wallet} />}
      {next ??
        (gameContract && wallet && seat !== undefined && table.seats.length === capacity && (
          <Rematch game={game} wallet={wallet} />
        ))}
    </section>
  );
}
