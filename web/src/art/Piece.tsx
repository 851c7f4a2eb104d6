// The pieces of chess and checkers, each in a square of 100.

import type { ReactNode } from 'react';
import type { Side } from '../../generated/core';

const FOOT = <path d="M22 89h56v-7a6 6 0 0 0-6-6H28a6 6 0 0 0-6 6z" />;

const MAN = (
  <>
    <circle cx="50" cy="54" r="37" />
    <circle cx="50" cy="48" r="37" />
    <circle className="line" cx="50" cy="48" r="26" />
  </>
);

const SHAPES = {
  pawn: (
    <>
      <path d="M42 48c0 12-4 20-10 28h36c-6-8-10-16-10-28z" />
      <circle cx="50" cy="31" r="13" />
      <rect x="35" y="42" width="30" height="8" rx="4" />
      {FOOT}
    </>
  ),
  rook: (
    <>
      <path d="M27 16h11v9h7v-9h10v9h7v-9h11v20l-8 6v26l5 8H30l5-8V42l-8-6z" />
      <path className="line" d="M40 42h20M40 68h20" />
      {FOOT}
    </>
  ),
  knight: (
    <>
      <path d="M31 76c0-16 14-20 17-31-5 3-9 3-13 7-3 3-6 7-10 5-5-2-9-7-6-12 5-8 10-14 15-20l2-13 10 8c21 0 32 21 27 56z" />
      <path className="line" d="M55 30c8 7 10 21 9 35M38 34l1-1" />
      {FOOT}
    </>
  ),
  bishop: (
    <>
      <path d="M50 18C36 28 30 38 30 47c0 7 4 11 9 14l-5 15h32l-5-15c5-3 9-7 9-14 0-9-6-19-20-29z" />
      <circle cx="50" cy="14" r="5" />
      <path className="line" d="M55 34 46 46M43 61h14" />
      {FOOT}
    </>
  ),
  queen: (
    <>
      <path d="M30 76 14 33l19 17-1-28 13 25 5-30 5 30 13-25-1 28 19-17-16 43z" />
      {[14, 32, 50, 68, 86].map((x) => (
        <circle key={x} cx={x} cy={14 + (x - 50) ** 2 / 75} r="5" />
      ))}
      <path className="line" d="M34 66h32" />
      {FOOT}
    </>
  ),
  king: (
    <>
      <path d="M46 6h8v7h7v8h-7v12h-8V21h-7v-8h7z" />
      <path d="M30 76c-2-11-15-17-15-29 0-16 24-20 35-3 11-17 35-13 35 3 0 12-13 18-15 29z" />
      <path d="M50 56c-13-12-9-27 0-27s13 15 0 27z" />
      <path className="line" d="M35 66h30" />
      {FOOT}
    </>
  ),
  man: MAN,
  'crowned man': (
    <>
      {MAN}
      <path className="crown" d="M35 60 31 38l11 8 8-14 8 14 11-8-4 22z" />
    </>
  ),
} satisfies Record<string, ReactNode>;

export type Role = keyof typeof SHAPES;

export function PieceShape({ shape, side }: { shape: Role; side: Side }) {
  return <g className={`figure ${side}`}>{SHAPES[shape]}</g>;
}

export function Piece(props: { shape: Role; side: Side }) {
  return (
    <svg className="piece" viewBox="0 0 100 100" aria-hidden="true">
      <PieceShape {...props} />
    </svg>
  );
}
