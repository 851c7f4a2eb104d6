import { useState } from 'react';
import { clockText, duelOf, type Side } from '../../../generated/core';
import { useNow } from '../../chain/time';
import { Frame } from '../../table/Frame';
import { Player } from '../../ui/Player';
import { capital, classes } from '../../ui/words';
import type { ViewProps } from '../catalog';
import { Actions } from './Actions';
import { Board } from './Board';
import { useDuel } from './ctrl';
import { LiveStatus, Wait } from './LiveStatus';
import { Moves } from './Moves';

const LOW_MS = 20_000;

const other = (side: Side): Side => (side === 'white' ? 'black' : 'white');

function Duellist({ game, side }: ViewProps & { side: Side }) {
  useNow(250);
  const { seats, mover } = duelOf(game);
  const seat = seats.findIndex((taken) => taken.side === side);
  const wallet = game.table.seats[seat]?.wallet;
  const left = seats[seat]?.timeLeft ?? 0;
  const running = game.table.stage === 'playing' && mover === seat;
  return (
    <div className="duellist">
      {wallet ? (
        <Player address={wallet} kind={game.gameRef.kind} />
      ) : (
        <span className="faint">The seat of {capital(side)} is free</span>
      )}
      <span
        className={classes('clock digits', { running, low: running && left < LOW_MS })}
        role="timer"
        aria-label={`${capital(side)}'s clock`}
      >
        {clockText(left)}
      </span>
    </div>
  );
}

export function View(props: ViewProps) {
  const ctrl = useDuel(props);
  const { game, state } = ctrl;
  const { seat } = props;
  const [isTurned, setTurned] = useState(false);
  const near = ctrl.side ?? (game.table.stage === 'open' ? ctrl.duel.seats[1]?.side : undefined) ?? 'white';
  const bottom = isTurned ? other(near) : near;
  const board = (
    <>
      <Duellist game={game} side={other(bottom)} />
      <Board ctrl={ctrl} bottom={bottom} />
      <Duellist game={game} side={bottom} />
    </>
  );
  const turn = (
    <button type="button" className="small" onClick={() => setTurned(!isTurned)}>
      Turn the board
    </button>
  );
  return (
    <Frame
      game={game}
      seat={seat}
      board={board}
      hasClocks={ctrl.duel.isTimed}
      tools={turn}
      awaited={ctrl.live || ctrl.isHeld ? <LiveStatus ctrl={ctrl} /> : undefined}
    >
      {state?.words && !state.isOffChain && ctrl.isPlaying && (
        <p className="note">
          {state.words} <Wait until={state.until} />
        </p>
      )}
      {seat !== undefined && ctrl.isPlaying && <Actions game={game} seat={seat} ctrl={ctrl} />}
      {game.table.stage !== 'open' && <Moves game={game} ctrl={ctrl} />}
    </Frame>
  );
}
