// The picture of each game, large and small.

import type { ReactNode } from 'react';
import type { Kind } from '../../generated/core';
import { CardShape } from './Card';
import { DieShape } from './Die';
import { PieceShape } from './Piece';
import { PortraitShape } from './Portrait';

const card = (rank: number, suit: number) => (
  <g transform="translate(14 0) scale(.72)">
    <CardShape card={{ rank, suit, isRed: suit > 1, name: '' }} />
  </g>
);

/** Three things, each in a square of 100: the one on the left, the one on the right, and the one in front. */
const CASTS: Record<Kind, [ReactNode, ReactNode, ReactNode]> = {
  chess: [
    <PieceShape key="left" shape="rook" side="black" />,
    <PieceShape key="right" shape="queen" side="black" />,
    <PieceShape key="front" shape="knight" side="white" />,
  ],
  checkers: [
    <PieceShape key="left" shape="man" side="black" />,
    <PieceShape key="right" shape="man" side="black" />,
    <PieceShape key="front" shape="crowned man" side="white" />,
  ],
  other: [null, null, <PieceShape key="front" shape="pawn" side="white" />],
  rhascau: [<DieShape key="left" roll={1} />, <DieShape key="right" roll={4} />, <DieShape key="front" roll={6} />],
  solitaire: [card(12, 1), card(11, 3), card(0, 2)],
  gangwars: [
    <PortraitShape key="left" id={2} weapon="melee" />,
    <PortraitShape key="right" id={5} weapon="support" />,
    <PortraitShape key="front" id={1} weapon="ranged" />,
  ],
};

export function Cover({ kind }: { kind: Kind }) {
  const [left, right, front] = CASTS[kind];
  return (
    <svg className="cover" viewBox="0 0 240 130" aria-hidden="true">
      <circle className="sun" cx="120" cy="68" r="60" />
      <g transform="translate(8 50) rotate(-12) scale(.72)">{left}</g>
      <g transform="translate(162 35) rotate(12) scale(.72)">{right}</g>
      <g transform="translate(70 18)">{front}</g>
    </svg>
  );
}

export function Emblem({ kind }: { kind: Kind }) {
  return (
    <svg className={`sign ${kind}`} viewBox="-12 -12 124 124" aria-hidden="true">
      {CASTS[kind][2]}
    </svg>
  );
}
