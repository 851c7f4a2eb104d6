// Playing cards, 100 wide and 140 high.

import type { Card as Value } from '../../generated/core';

/** Clubs, spades, hearts and diamonds, each about 20 across and centred on the origin. */
const SUITS = [
  'M0-10a4.8 4.8 0 0 1 3.6 8A4.8 4.8 0 1 1 1.2 4.500L3.5 10h-7l2.3-5.500A4.8 4.8 0 1 1-3.6-2 4.8 4.8 0 0 1 0-10z',
  'M0-10C4-4 9-2 9 2.5 9 7 3.5 8 1.2 4.500L3.5 10h-7l2.3-5.500C-3.5 8-9 7-9 2.5-9-2-4-4 0-10z',
  'M0 10C-3 4-9.5 1-9.5-4.500c0-6 8-7 9.5-1 1.5-6 9.5-5 9.5 1C9.5 1 3 4 0 10z',
  'M0-10.500Q3.5-4.5 8 0 3.5 4.5 0 10.5-3.5 4.5-8 0-3.5-4.5 0-10.500z',
];

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];

/** From the Two to the Ten: the heights of the pips in the outer columns, and in the middle one. */
const PIPS: [number[], number[]][] = [
  [[], [0, 6]],
  [[], [0, 3, 6]],
  [[0, 6], []],
  [[0, 6], [3]],
  [[0, 3, 6], []],
  [[0, 3, 6], [1.5]],
  [
    [0, 3, 6],
    [1.5, 4.5],
  ],
  [[0, 2, 4, 6], [3]],
  [
    [0, 2, 4, 6],
    [1, 5],
  ],
];

/** What the Jack, the Queen and the King have on their heads. */
const HATS = [
  'M35 68c-6-16 24-22 34-14l-4 14z',
  'M36 68l-4-15 10 7 8-13 8 13 10-7-4 15z',
  'M35 68V49l8 7 7-9 7 9 8-7v19z',
];

function Pip({ suit, x, y, scale = 1 }: { suit: number; x: number; y: number; scale?: number }) {
  return <path d={SUITS[suit]} transform={`translate(${x} ${y}) scale(${scale})`} />;
}

function Court({ rank, suit }: Value) {
  return (
    <>
      <g className="court">
        <rect className="ground" x="12" y="42" width="76" height="88" rx="5" />
        {rank === 11 && <path className="gold" d="M35 66c-10 12-2 22-10 34h50c-8-12 0-22-10-34z" />}
        <path d="M20 130c0-24 12-34 30-34s30 10 30 34z" />
        <circle className="skin" cx="50" cy="79" r="16" />
        {rank === 12 && <path className="skin" d="M35 85c8 5 22 5 30 0-1 12-8 19-15 22-7-3-14-10-15-22z" />}
        <path className={rank === 10 ? undefined : 'gold'} d={HATS[rank - 10]} />
        <path d="M44 77v2M56 77v2M47 86h6" />
      </g>
      <g className="emblem">
        <Pip suit={suit} x={50} y={118} scale={0.75} />
      </g>
    </>
  );
}

export function CardShape({ card }: { card?: Value }) {
  if (!card) {
    return (
      <g className="back">
        <rect className="sheet" x="1" y="1" width="98" height="138" rx="9" />
        <rect x="8" y="8" width="84" height="124" rx="5" />
        <path d="M50 40c9 13 20 22 20 34a20 19 0 0 1-40 0c0-12 11-21 20-34z" />
      </g>
    );
  }
  const { rank, suit, isRed } = card;
  const [outer = [], middle = []] = PIPS[rank - 1] ?? [];
  const gameRefs = [
    ...outer.flatMap((row) => [26, 74].map((x) => ({ x, row }))),
    ...middle.map((row) => ({ x: 50, row })),
  ];
  return (
    <g className={isRed ? 'front red' : 'front'}>
      <rect className="sheet" x="1" y="1" width="98" height="138" rx="9" />
      <text x="8" y="33">
        {RANKS[rank]}
      </text>
      <Pip suit={suit} x={78} y={21} scale={1.3} />
      {rank === 0 && <Pip suit={suit} x={50} y={85} scale={2.8} />}
      {rank >= 10 && <Court {...card} />}
      {gameRefs.map(({ x, row }) => (
        <Pip key={`${x} ${row}`} suit={suit} x={x} y={54 + 11.3 * row} />
      ))}
    </g>
  );
}

/** With no value, its back. */
export function Card({ card }: { card?: Value }) {
  return (
    <svg className={card ? 'card' : 'card hidden'} viewBox="0 0 100 140" aria-hidden="true">
      <CardShape card={card} />
    </svg>
  );
}
