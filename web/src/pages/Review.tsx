// The analysis of a duel on the chain. One that is under way has none.

import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import { duelOf, type Game, type GameRef, readLine, type Side } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { gameQuery, pastQuery } from '../chain/queries';
import { gameAt, pathOf } from '../chain/suite';
import { GAMES } from '../games/catalog';
import { Analysis } from '../games/duel/Analysis';
import { seatOf } from '../table/seats';
import { Loaded } from '../ui/Loaded';
import { Player } from '../ui/Player';
import { Lost } from './Lost';

function Ended({ game }: { game: Game }) {
  const { gameRef, table } = game;
  const { seats } = duelOf(game);
  const bottom = seats[seatOf(table, useAddress()) ?? -1]?.side ?? 'white';
  const who = (side: Side) => {
    const wallet = table.seats[seats.findIndex((seat) => seat.side === side)]?.wallet;
    return wallet && <Player address={wallet} isPlain />;
  };
  return (
    <Loaded query={useQuery(pastQuery('line', game, readLine))}>
      {(line) => <Analysis kind={gameRef.kind} line={line} bottom={bottom} who={who} back={pathOf(gameRef)} />}
    </Loaded>
  );
}

function Found({ gameRef }: { gameRef: GameRef }) {
  const wait = (
    <p className="note">
      A game can be analysed once it has ended. <Link href={pathOf(gameRef)}>Go to the game</Link>
    </p>
  );
  return (
    <Loaded query={useQuery(gameQuery(gameRef))}>{(game) => (game.table.end ? <Ended game={game} /> : wait)}</Loaded>
  );
}

export default function Review({ params }: { params: { name: string; number: string } }) {
  const gameRef = gameAt(params.name, params.number);
  return gameRef && GAMES[gameRef.kind].isDuel && gameRef.kind !== 'other' ? <Found gameRef={gameRef} /> : <Lost />;
}
