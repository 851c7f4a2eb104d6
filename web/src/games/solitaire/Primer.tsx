import { Card } from '../../art/Card';

/** A caption, and the rank and the suit of each card. */
const LESSONS: [string, [number, number][]][] = [
  [
    'A column goes down, in alternating colours.',
    [
      [12, 1],
      [11, 2],
      [10, 0],
      [9, 3],
    ],
  ],
  [
    'A pile goes up from its Ace, in one suit.',
    [
      [0, 2],
      [1, 2],
      [2, 2],
      [3, 2],
    ],
  ],
];

export function Primer() {
  return LESSONS.map(([caption, cards]) => (
    <figure key={caption}>
      <div className="fan">
        {cards.map(([rank, suit]) => (
          <Card key={rank} card={{ rank, suit, isRed: suit > 1, name: '' }} />
        ))}
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  ));
}
