import { dateOf } from '../ui/words';

export interface Reading {
  at: number;
  value: number;
}

const [WIDTH, HEIGHT, MARGIN] = [300, 90, 8];

/** A value after each game, the oldest first. */
export function Chart({ name, readings }: { name: string; readings: Reading[] }) {
  const [first, last] = [readings[0], readings.at(-1)];
  if (!first || !last) return null;
  const values = readings.map(({ value }) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const share = (part: number, whole: number) => (whole > 0 ? part / whole : 0.5);
  const points = values.map((value, game) => [
    MARGIN + (WIDTH - 2 * MARGIN) * share(game, values.length - 1),
    MARGIN + (HEIGHT - 2 * MARGIN) * share(high - value, high - low),
  ]);
  const [from, to] = [first, last].map(({ value }) => value.toLocaleString('en'));
  const span = from === to ? to : `${to}, ${last.value > first.value ? 'up' : 'down'} from ${from}`;
  return (
    <figure className="chart">
      <figcaption>
        <b>{name}</b> {span}
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`${name}, game by game: ${values.join(', ')}`}>
        <polyline points={points.join(' ')} />
        {points.map(([x, y]) => (
          <circle key={x} cx={x} cy={y} r="3" />
        ))}
      </svg>
      <small>{[...new Set([first.at, last.at].map(dateOf))].join(' to ')}</small>
    </figure>
  );
}
