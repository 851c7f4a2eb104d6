// Who stood better, move by move.

import type { Judgement } from '../../bots/search';

const [WIDTH, HEIGHT] = [300, 80];

interface Props {
  /** Those of the first positions. */
  judgements: Judgement[];
  plies: number;
  shown: number;
  onShow(count: number): void;
}

export function Graph({ judgements, plies, shown, onShow }: Props) {
  const across = (count: number) => (WIDTH * count) / Math.max(1, plies);
  const points = judgements.map(({ prospects, slip }, count) => ({
    x: across(count),
    y: (HEIGHT / 2) * (1 - 0.92 * prospects),
    slip,
  }));
  const edge = points.map(({ x, y }) => `${x},${y}`).join(' ');
  return (
    <div className="graph">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        <polygon points={`0,${HEIGHT} ${edge} ${points.at(-1)?.x ?? 0},${HEIGHT}`} />
        <path d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
        <path className="cursor" d={`M${across(shown)} 0V${HEIGHT}`} />
        {points.map(({ x, y, slip }) => slip && <circle key={x} className={slip} cx={x} cy={y} r="3.5" />)}
      </svg>
      <input
        type="range"
        aria-label="Evaluation, move by move"
        aria-valuetext={judgements[shown]?.words}
        max={plies}
        value={shown}
        onChange={({ target }) => onShow(target.valueAsNumber)}
      />
    </div>
  );
}
