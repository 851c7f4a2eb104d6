// A board between its two players.

import type { ReactNode } from 'react';
import type { Side } from '../../../generated/core';
import { Piece } from '../../art/Piece';
import { Board, roleOf } from './Board';
import type { BoardCtrl } from './useBoard';

export const other = (side: Side): Side => (side === 'white' ? 'black' : 'white');

function Captured({ ctrl, side }: { ctrl: BoardCtrl; side: Side }) {
  const { pieces, lead } = ctrl.captures[side];
  const roles = [...pieces].map((letter, place) => ({ role: roleOf(ctrl.kind, letter), place }));
  if (roles.length === 0) return null;
  const told = `${side} is up by ${roles.map(({ role }) => role).join(', ')}`;
  return (
    <span className="captured" role="img" aria-label={told}>
      {roles.map(({ role, place }) => (
        <Piece key={place} shape={role} side={other(side)} />
      ))}
      {lead > 0 && <small>+{lead}</small>}
    </span>
  );
}

interface Props {
  ctrl: BoardCtrl;
  /** The side that is nearest to the viewer. */
  bottom: Side;
  who(side: Side): ReactNode;
  clock?(side: Side): ReactNode;
  isPending?: boolean;
  /** The squares of a move to point out. */
  arrow?: number[];
}

export function Sides({ who, clock, ...board }: Props) {
  const row = (side: Side) => (
    <div className="duellist">
      {who(side)}
      <Captured ctrl={board.ctrl} side={side} />
      {clock?.(side)}
    </div>
  );
  return (
    <>
      {row(other(board.bottom))}
      <Board {...board} />
      {row(board.bottom)}
    </>
  );
}
