// A duel as its player steers it: choosing squares, moves on their way, premoves, and looking back.

import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { duelOf, type Ply, pick, plyOf, positionOf, readLine, readMove } from '../../../generated/core';
import { play } from '../../account/send';
import { pastQuery } from '../../chain/queries';
import { useLiveSession } from '../../live/session';
import { complain } from '../../ui/toasts';
import type { ViewProps } from '../catalog';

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
  const [path, setPath] = useState<number[]>([]);
  const [premove, setPremove] = useState<number[]>();
  const [objection, setObjection] = useState<string>();
  /** After how many plies the board is shown, unless it is shown as it stands. */
  const [past, setPast] = useState<number>();

  // An ordinary action would accept a transcript that is yet to be answered.
  const isHeld = session !== undefined && (!state || state.isOver || state.isDue || state.doubt !== undefined);
  const isPlaying = game.table.stage === 'playing' && !isHeld;
  const side = seat === undefined ? undefined : duel.seats[seat]?.side;
  const isPending = isPlaying && sent?.step === game.step;
  const isMyMove = isPlaying && duel.mover === seat && !isPending;
  const plies = line && sent?.step === line.plies.length ? [...line.plies, sent.ply] : (line?.plies ?? []);
  const present = isPending ? sent.ply.fen : duel.fen;
  const shown = past ?? plies.length;
  const fen = past === undefined ? present : (plies[past - 1]?.fen ?? line?.start ?? present);
  const position = useMemo(() => positionOf(kind, fen), [kind, fen]);
  const mayTouch = isPlaying && side !== undefined && past === undefined;
  const picked = isMyMove && mayTouch ? pick(kind, fen, Uint8Array.from(path)) : undefined;

  function send(action: string): void {
    const mine = { step: game.step, ply: plyOf(kind, duel.fen, action) };
    setSent(mine);
    setPath([]);
    setPast(undefined);
    setOffering(false);
    const sending = live?.act(isOffering ? { draw: action } : { play: action });
    (sending ?? play(game, { move: { step: game.step, action } }, 'Your move')).catch((error) => {
      setSent((latest) => (latest === mine ? undefined : latest));
      setPremove(undefined);
      complain(error);
    });
  }

  function attempt(squares: number[], piece?: string): string | undefined {
    const { action, path, objection } = pick(kind, duel.fen, Uint8Array.from(squares), piece);
    if (action) send(action);
    else setPath(path);
    return objection;
  }

  /** Chooses squares in turn, after those that are chosen already. */
  function choose(...squares: number[]) {
    if (!mayTouch) return;
    const chosen = squares.length > 1 && path.at(-1) !== squares[0] ? squares : [...path, ...squares.slice(-1)];
    if (isMyMove) return setObjection(attempt(chosen));
    const [from, to] = chosen;
    const isOwn = (square?: number) => square !== undefined && position.owners[square] === side;
    const isPremove = isOwn(from) && to !== undefined && to !== from && (squares.length > 1 || !isOwn(to));
    setPremove(isPremove ? chosen : undefined);
    setPath(isPremove || from === to ? [] : chosen.slice(-1).filter(isOwn));
  }

  const takeTurn = useEffectEvent(() => {
    setPremove(undefined);
    if (premove) attempt(premove, 'q');
  });
  useEffect(() => (isMyMove ? takeTurn() : undefined), [isMyMove]);

  return {
    game,
    session,
    state,
    live,
    isPlaying,
    isHeld,
    isOffering,
    setOffering,
    kind,
    duel,
    side,
    position,
    plies,
    shown,
    isPending: isPending && past === undefined,
    isMyMove,
    mayTouch,
    /** Why the moves so far cannot be listed. */
    lost: live ? undefined : error?.message,
    objection: isMyMove ? objection : undefined,
    path: mayTouch ? (picked?.path ?? path) : [],
    targets: picked?.targets ?? [],
    isPromoting: picked?.isPromoting ?? false,
    premove: (mayTouch && premove) || [],
    last: (plies[shown - 1]?.fen === fen && plies[shown - 1]?.squares) || [],
    choose,
    promote: (piece: string) => attempt(path, piece),
    cancel() {
      setPath([]);
      setPremove(undefined);
    },
    type(typed: string) {
      if (!isMyMove) throw new Error('It is not your turn.');
      send(readMove(kind, duel.fen, typed));
    },
    show: (count: number) => setPast(count >= plies.length ? undefined : Math.max(0, count)),
  };
}
