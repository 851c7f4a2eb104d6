// How a game ended, and what it brought.

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type Game, type Kind, summaryOf } from '../../generated/core';
import { BackupOffer } from '../account/Saving';
import { useAddress } from '../account/wallet';
import { awardsQuery } from '../chain/queries';
import { contractOf } from '../chain/suite';
import { GAMES, type ViewProps } from '../games/catalog';
import { Rematch } from '../meet/Rematch';
import { useNames } from '../people/names';
import { Name } from '../ui/Player';
import { capital } from '../ui/words';

function Points({ game: { gameRef, table }, kind }: { game: Game; kind: Kind }) {
  const wallet = useAddress();
  const { data: awards = [], isError } = useQuery({ ...awardsQuery(gameRef), enabled: table.isReported });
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

/** `next` stands in place of the rematch. */
export function Result({ game, seat, next }: ViewProps & { next?: ReactNode }) {
  const [wallet, nameOf] = [useAddress(), useNames()];
  const { gameRef, table, capacity, fates } = game;
  const gameContract = contractOf(gameRef.kind);
  const names = table.seats.map(({ wallet }) => nameOf(wallet));
  const { headline, how, money, noPoints } = summaryOf(game, names, seat);
  const isWon = fates[seat ?? -1] === 'won';
  return (
    <section className={isWon ? 'panel stack result won' : 'panel stack result'} aria-label="Result">
      <div role="status">
        <h2>{headline}</h2>
        <p>{capital(how)}.</p>
      </div>
      {money && <p>{money}</p>}
      {noPoints ? <small>{noPoints}</small> : <Points game={game} kind={gameRef.kind} />}
      {wallet && seat !== undefined && table.isRanked && <BackupOffer address={wallet} />}
      {next ??
        (gameContract && wallet && seat !== undefined && table.seats.length === capacity && (
          <Rematch game={game} wallet={wallet} />
        ))}
    </section>
  );
}
