// A duel with an opponent on the chain or at the site, and the moves on their way there.

import { useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { duelOf, type Ply, plyOf, readLine, readMove } from '../../../generated/core';
import { play } from '../../account/send';
import { pastQuery } from '../../chain/queries';
import { useLiveSession } from '../../live/session';
import { complain } from '../../ui/toasts';
import type { ViewProps } from '../catalog';
import { useBoard } from './useBoard';

export type DuelCtrl = ReturnType<typeof useDuel>;

export function useDuel({ game: onChain, seat }: ViewProps) {
  const { session, state } = useLiveSession(onChain, seat);
  const game = state?.game ?? onChain;
  /** The session, while turns go through it. */
  const live = state?.isOffChain ? session : undefined;
  const { kind } = game.gameRef;
  const duel = useMemo(() => duelOf(game), [game]);
  const { data: recorded, error } = useQuery({
    ...pastQuery('line', onChain, readLine),
    enabled: !session || state?.isOffChain === false,
  });
  // The moves of the log stay on show until those of the chain are read.
  const [signed, setSigned] = useState(state?.line);
  if (live && signed !== state?.line) setSigned(state?.line);
  const line = live ? state?.line : (recorded ?? signed);
  const [isOffering, setOffering] = useState(false);
  const [sent, setSent] = useState<{ step: number; ply: Ply }>();

  // An ordinary action would accept a transcript that is yet to be answered.
  const isHeld = session !== undefined && (!state || state.isOver || state.isDue || state.doubt !== undefined);
  const isPlaying = game.table.stage === 'playing' && !isHeld;
  const side = seat === undefined ? undefined : duel.seats[seat]?.side;
  const isPending = isPlaying && sent?.step === game.step;
  const isMyMove = isPlaying && duel.mover === seat && !isPending;
  const plies = line && sent?.step === line.plies.length ? [...line.plies, sent.ply] : (line?.plies ?? []);
  const board = useBoard({
    kind,
    side,
    isMyMove,
    plies,
    start: line?.start,
    fen: isPending ? sent.ply.fen : duel.fen,
    mayTouch: isPlaying && side !== undefined,
    onMove: send,
  });

  function send(action: string): void {
    const mine = { step: game.step, ply: plyOf(kind, duel.fen, action) };
    setSent(mine);
    setOffering(false);
    const sending = live?.act(isOffering ? { draw: action } : { play: action });
    (sending ?? play(game, { move: { step: game.step, action } }, 'Your move')).catch((error) => {
      setSent((latest) => (latest === mine ? undefined : latest));
      board.cancel();
      complain(error);
    });
  }

  return {
    ...board,
    game,
    session,
    state,
    live,
    isPlaying,
    isHeld,
    isOffering,
    setOffering,
    duel,
    /** Whether the player is to move, even while looking back. */
    isMyTurn: isMyMove,
    isPending: isPending && !board.isPast,
    /** Why the moves so far cannot be listed. */
    lost: live ? undefined : error?.message,
    type(typed: string) {
      if (!isMyMove) throw new Error('It is not your turn.');
      board.play(readMove(kind, duel.fen, typed));
    },
  };
}
