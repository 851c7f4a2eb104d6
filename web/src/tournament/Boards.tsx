// All the boards of a round at once.

import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'wouter';
import { duelOf, type Game, type GameRef, positionOf } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { gameQuery } from '../chain/queries';
import { pathOf } from '../chain/suite';
import { Diagram } from '../games/duel/Board';
import { useLiveSession } from '../live/session';
import { seatOf } from '../table/seats';
import { Choices } from '../ui/controls';
import { Name } from '../ui/Player';
import { type Board, gameOf, type Sheet } from './sheets';
import '../games/duel/duel.css';

function Following({ game }: { game: Game }) {
  const { state } = useLiveSession(game, seatOf(game.table, useAddress()));
  const { kind } = game.gameRef;
  return <Diagram kind={kind} position={positionOf(kind, duelOf(state?.game ?? game).fen)} />;
}

function Small({ gameRef }: { gameRef: GameRef }) {
  const { data: game } = useQuery(gameQuery(gameRef));
  if (gameRef.kind === 'other') return <p className="empty">{game?.table.end ? 'Over' : 'Playing'}</p>;
  return game ? <Following game={game} /> : <p className="empty" />;
}

function Tile({ sheet, board: { white, black, game, marks } }: { sheet: Sheet; board: Board }) {
  const gameRef = gameOf(sheet, game);
  const state = black ? (marks ? 'Forfeited' : 'Sitting down…') : 'A bye';
  const inside = (
    <>
      <p>
        {black && <Name address={black} />} <b>{black && marks?.[1]}</b>
      </p>
      {gameRef ? <Small gameRef={gameRef} /> : <p className="empty">{state}</p>}
      <p>
        <Name address={white} /> <b>{marks?.[0]}</b>
      </p>
    </>
  );
  return <li>{gameRef ? <Link href={pathOf(gameRef)}>{inside}</Link> : <div>{inside}</div>}</li>;
}

export function Boards({ sheet }: { sheet: Sheet }) {
  const [chosen, setChosen] = useState<number>();
  const last = sheet.rounds.length;
  const round = chosen ?? last;
  return (
    <section className={`stack ${sheet.game}`} aria-label="Boards">
      <Choices
        label="The boards of round"
        options={sheet.rounds.map((_, place) => [place + 1, place + 1])}
        value={round}
        onChange={(number) => setChosen(number === last ? undefined : number)}
      />
      <ul className="boards">
        {sheet.rounds[round - 1]?.map((board) => (
          <Tile key={`${round} ${board.white}`} sheet={sheet} board={board} />
        ))}
      </ul>
    </section>
  );
}
