import { type Kind, pick, positionOf, startOf } from '../../../generated/core';
import { Diagram } from './Board';

/** A caption, a position, and the square of the piece whose moves are shown. */
type Lesson = [string, string, number?];

const CHESS: Lesson[] = [
  ['Tap a piece, and the dots show where it can go.', '4k3/8/8/2p5/3N4/8/8/4K3 w - - 0 1', 27],
  ['Checkmate: the king is attacked, and has no way out.', '3R2k1/5ppp/8/8/8/8/8/6K1 b - - 0 1'],
];

const CHECKERS: Lesson[] = [
  ['A capture must be made, and goes on while it can.', 'W:W26,30:B15,23,4', 11],
  ['A crowned man goes backwards too.', 'W:WK18:B1,4', 27],
];

export function Primer({ kind }: { kind: Kind }) {
  const lessons: Lesson[] = [['The start.', startOf(kind)], ...(kind === 'chess' ? CHESS : CHECKERS)];
  return lessons.map(([caption, fen, square]) => (
    <figure key={caption}>
      <Diagram
        kind={kind}
        position={positionOf(kind, fen)}
        marked={
          square ? pick({ kind, fen, side: 'white', isMyMove: true, path: [square], premove: [] }, 'look').targets : []
        }
      />
      <figcaption>{caption}</figcaption>
    </figure>
  ));
}
