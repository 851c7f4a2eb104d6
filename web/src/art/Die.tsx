/** Where the pips of each face are, among nine places. */
const FACES = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** In a square of 100. */
export function DieShape({ roll }: { roll: number }) {
  return (
    <g className="dice">
      <rect x="5" y="5" width="90" height="90" rx="20" />
      {FACES[roll - 1]?.map((place) => (
        <circle key={place} cx={27 + 23 * (place % 3)} cy={27 + 23 * Math.floor(place / 3)} r="8.5" />
      ))}
    </g>
  );
}

export function Die({ roll }: { roll: number }) {
  return (
    <svg className="die" viewBox="0 0 100 100" role="img" aria-label={`A roll of ${roll}`}>
      <DieShape roll={roll} />
    </svg>
  );
}
