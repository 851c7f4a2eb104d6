// Any listed duel: its contract's own picture of the board, and typed moves.

import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import { duelOf, readBoard } from '../../../generated/core';
import { play } from '../../account/send';
import { hallOf } from '../../chain/suite';
import { Frame, Resign } from '../../table/Frame';
import { Button, Field, Form } from '../../ui/controls';
import { Player } from '../../ui/Player';
import { capital } from '../../ui/words';
import { DRAWS, type ViewProps } from '../catalog';
import { Clock } from '../duel/Clock';
import '../duel/duel.css';
import './other.css';

function Actions({ game, seat }: Required<ViewProps>) {
  const { seats, mover, drawOffer } = duelOf(game);
  const way = seats[seat]?.draw ?? 'offer';
  const move = async (field: (name: string) => string, form: HTMLFormElement) => {
    if (mover !== seat) throw new Error('It is not your turn.');
    await play(game, { move: { step: game.step, action: field('move').trim() } }, 'Your move');
    form.reset();
  };
  return (
    <>
      <Form submit="Move" isPrimary className="row joined" onSend={move}>
        <Field label="Your move" name="move" autoCapitalize="off" autoComplete="off" required />
      </Form>
      <div className="row">
        <Button
          disabled={way === 'offer' && drawOffer === seat}
          onPress={() => play(game, { draw: { way } }, 'Your request for a draw')}
        >
          {DRAWS[way]}
        </Button>
        <Resign game={game} seat={seat} />
      </div>
    </>
  );
}

export function View({ game, seat }: ViewProps) {
  const [{ gameRef, table }, { seats, isTimed }] = [game, duelOf(game)];
  const queryKey = ['game', gameRef.contract, gameRef.id, 'board'];
  const { data: rows, isError } = useQuery({ queryKey, queryFn: () => readBoard(gameRef) });
  const board = (
    <div className="stack">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide board scrolls */}
      <section className="panel typed-board" aria-label="Board" tabIndex={0}>
        <pre>{isError ? 'Its contract does not show its board.' : rows}</pre>
      </section>
      {seats.map(({ side }, place) => (
        <div key={side} className="typed-seat">
          <b>{capital(side)}</b>
          {table.seats[place] ? <Player address={table.seats[place].wallet} /> : <span className="faint">Free</span>}
          <Clock game={game} side={side} />
        </div>
      ))}
    </div>
  );
  const next = (
    <Link href={hallOf(gameRef)} className="button primary">
      Play again
    </Link>
  );
  return (
    <Frame game={game} seat={seat} board={board} hasClocks={isTimed} fallback={next}>
      {seat !== undefined && table.stage === 'playing' && <Actions game={game} seat={seat} />}
    </Frame>
  );
}
