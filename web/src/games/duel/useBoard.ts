// A board as its player steers it, whoever the opponent is: the hand, and looking back.

import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import {
  type Contact,
  type Kind,
  type Picked,
  type Ply,
  type Position,
  pick,
  positionOf,
  type Side,
} from '../../../generated/core';

const EMPTY: Pick<Picked, 'path' | 'premove'> & { objection?: string } = { path: [], premove: [] };

/** A position with a piece at the end of its route so far. */
function lifted(position: Position, route: number[]): Position {
  const [from, to] = [route[0], route.at(-1)];
  if (from === undefined || to === undefined || from === to) return position;
  const move = <T>(list: T[], nothing: T) => list.with(to, list[from] ?? nothing).with(from, nothing);
  const [letters, owners] = [move([...position.letters], '.').join(''), move(position.owners, undefined)];
  return { ...position, letters, owners, forced: [] };
}

interface Setting {
  kind: Kind;
  fen: string;
  side?: Side;
  isMyMove: boolean;
  /** The moves that have led to `fen`, as far as they are known, and where they began. */
  plies: Ply[];
  start?: string;
  /** Whether the pieces of `side` can be touched. */
  mayTouch: boolean;
  onMove(action: string): void;
}

export type BoardCtrl = ReturnType<typeof useBoard>;

export function useBoard({ plies, start, mayTouch, onMove, ...scene }: Setting) {
  const { kind, side, isMyMove } = scene;
  const [kept, setHand] = useState(EMPTY);
  /** After how many plies the board is shown, unless it is shown as it stands. */
  const [lookedAt, setPast] = useState<number>();
  const past = lookedAt !== undefined && lookedAt < plies.length ? lookedAt : undefined;
  const shown = past ?? plies.length;
  const fen = past === undefined ? scene.fen : (plies[past - 1]?.fen ?? start ?? scene.fen);
  const position = useMemo(() => positionOf(kind, fen), [kind, fen]);
  const hand = mayTouch && past === undefined ? kept : EMPTY;
  const after = (touch: Contact, { path, premove } = hand) =>
    pick({ ...scene, side: side ?? 'white', path, premove }, touch);
  const picked = after('look');

  function play(action: string): void {
    setHand(EMPTY);
    setPast(undefined);
    onMove(action);
  }
  const take = (next: Picked) => (next.action ? play(next.action) : setHand(next));
  const onTurn = useEffectEvent(() => take(after('turn', kept)));
  useEffect(() => (isMyMove ? onTurn() : undefined), [isMyMove]);

  /** A touch ends looking back. It counts only where the same piece still stands, as the rest has changed. */
  const counts = (square: number) =>
    past === undefined ||
    (position.owners[square] === side && positionOf(kind, scene.fen).letters[square] === position.letters[square]);
  return {
    kind,
    side,
    fen,
    plies,
    shown,
    isPast: past !== undefined,
    position: lifted(position, picked.held),
    captures: { white: position.white, black: position.black },
    mayTouch,
    mayLift: (square: number) => mayTouch && counts(square),
    isMyMove: isMyMove && past === undefined,
    objection: isMyMove ? hand.objection : undefined,
    path: hand.path,
    premove: hand.premove,
    /** The square of the piece that is in hand. */
    inHand: picked.held.at(-1),
    targets: picked.targets,
    isPromoting: picked.isPromoting,
    last: (plies[shown - 1]?.fen === fen && plies[shown - 1]?.squares) || [],
    tap(square: number) {
      if (!mayTouch) return;
      setPast(undefined);
      if (counts(square)) take(after({ tap: square }));
    },
    drop: (from: number, to: number) => mayTouch && take(after({ drop: [from, to] })),
    promote: (piece: string) => take(after({ promote: piece })),
    cancel: () => setHand(EMPTY),
    /** Makes a move that was not made by hand. */
    play,
    show: (count: number) => setPast(count >= plies.length ? undefined : Math.max(0, count)),
  };
}
