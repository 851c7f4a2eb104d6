import { useState } from 'react';
import { clockText, duelOf, type Side } from '../../../generated/core';
import { play } from '../../account/send';
import { useNow } from '../../chain/time';
import { Frame, Resign } from '../../table/Frame';
import { Button, Field, Form } from '../../ui/controls';
import { confirm } from '../../ui/dialogs';
import { Player } from '../../ui/Player';
import { Tip } from '../../ui/Tip';
import { capital, classes } from '../../ui/words';
import type { ViewProps } from '../catalog';
import { Board } from './Board';
import { type DuelCtrl, useDuel } from './ctrl';
import { Moves } from './Moves';

const LOW_MS = 20_000;
const DRAWS = { claim: 'Claim a draw', accept: 'Accept the draw', offer: 'Offer a draw' };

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
        <Player address={wallet} kind={game.spot.kind} />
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

function Actions({ game, seat, ctrl }: Required<ViewProps> & { ctrl: DuelCtrl }) {
  const { seats, drawOffer, claim } = ctrl.duel;
  const way = seats[seat]?.draw ?? 'offer';
  const draw = async () =>
    (way !== 'offer' || (await confirm('Offer a draw?', <p>If it is accepted, any stakes go back.</p>, DRAWS.offer))) &&
    play(game, { draw: { way } }, 'Your wish for a draw');
  const news = {
    claim: `You can claim a draw: ${claim}.`,
    accept: 'Your opponent offers a draw.',
    offer: drawOffer === seat && 'You have offered a draw.',
  }[way];
  return (
    <>
      {(ctrl.objection || news) && (
        <p className="note" role="status">
          {ctrl.objection || news}
        </p>
      )}
      <div className="row">
        <Button
          className={way === 'offer' ? undefined : 'primary'}
          disabled={way === 'offer' && drawOffer === seat}
          onPress={draw}
        >
          {DRAWS[way]}
        </Button>
        <Resign game={game} seat={seat} />
      </div>
      <Form
        submit="Move"
        className="row joined"
        onSend={(field, form) => {
          ctrl.type(field('move'));
          form.reset();
        }}
      >
        <Field
          label="Or type a move"
          name="move"
          autoCapitalize="off"
          placeholder={ctrl.kind === 'chess' ? 'Nf3' : '11-15'}
        />
      </Form>
      <Tip name={ctrl.kind}>
        {ctrl.kind === 'chess'
          ? 'Drag a piece, or tap it and then its square. You can line up a move while your opponent thinks.'
          : 'Drag a man, or tap it and then each square that it lands on. One with a ring can capture, and then a capture is a must.'}
      </Tip>
    </>
  );
}

export function View({ game, seat }: ViewProps) {
  const ctrl = useDuel({ game, seat });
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
    <Frame game={game} seat={seat} board={board} hasClocks={ctrl.duel.isTimed} tools={turn}>
      {seat !== undefined && game.table.stage === 'playing' && <Actions game={game} seat={seat} ctrl={ctrl} />}
      {game.table.stage !== 'open' && <Moves game={game} ctrl={ctrl} />}
    </Frame>
  );
}
