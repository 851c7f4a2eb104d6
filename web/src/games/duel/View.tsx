import { useState } from 'react';
import { Link } from 'wouter';
import { readRecord, type Side } from '../../../generated/core';
import { pathOf } from '../../chain/suite';
import { download } from '../../lib/bytes';
import { readPeople } from '../../people/names';
import { Frame } from '../../table/Frame';
import { Button } from '../../ui/controls';
import { Player } from '../../ui/Player';
import { capital } from '../../ui/words';
import type { ViewProps } from '../catalog';
import { Actions } from './Actions';
import { Clock } from './Clock';
import { useDuel } from './ctrl';
import { LiveStatus, Wait } from './LiveStatus';
import { Moves } from './Moves';
import { other, Sides } from './Sides';

export function View(props: ViewProps) {
  const ctrl = useDuel(props);
  const { game, state, duel, kind } = ctrl;
  const { gameRef, table } = game;
  const { seat } = props;
  const [isTurned, setTurned] = useState(false);
  const near = ctrl.side ?? (table.stage === 'open' ? duel.seats[1]?.side : undefined) ?? 'white';
  const who = (side: Side) => {
    const wallet = table.seats[duel.seats.findIndex((taken) => taken.side === side)]?.wallet;
    if (wallet) return <Player address={wallet} kind={kind} />;
    return <span className="faint">The seat of {capital(side)} is free</span>;
  };
  const board = (
    <Sides
      ctrl={ctrl}
      bottom={isTurned ? other(near) : near}
      who={who}
      clock={(side) => <Clock game={game} side={side} />}
      isPending={ctrl.isPending}
    />
  );
  const format = kind === 'chess' ? 'pgn' : 'pdn';
  const save = async () => {
    const people = await readPeople(table.seats.map(({ wallet }) => wallet));
    download(`${kind}-${gameRef.id}.${format}`, await readRecord(game, people, ctrl.live && state?.log));
  };
  const tools = (
    <>
      <button type="button" className="small" onClick={() => setTurned(!isTurned)}>
        Turn the board
      </button>
      {table.stage !== 'open' && (
        <Button className="small" onPress={save}>
          Save {format.toUpperCase()}
        </Button>
      )}
    </>
  );
  return (
    <Frame
      game={game}
      seat={seat}
      board={board}
      hasClocks={duel.isTimed}
      tools={tools}
      awaited={ctrl.live || ctrl.isHeld ? <LiveStatus ctrl={ctrl} /> : undefined}
    >
      {table.stage !== 'open' && <Moves line={ctrl} lost={ctrl.lost} />}
      {table.end && ctrl.plies.length > 0 && (
        <Link href={`${pathOf(gameRef)}/analysis`} className="button">
          Analyse the game
        </Link>
      )}
      {state?.words && !state.isOffChain && ctrl.isPlaying && (
        <p className="note">
          {state.words} <Wait until={state.until} />
        </p>
      )}
      {seat !== undefined && ctrl.isPlaying && <Actions game={game} seat={seat} ctrl={ctrl} />}
    </Frame>
  );
}
