import { clockText, duelOf, type Side } from '../../../generated/core';
import { useNow } from '../../chain/time';
import { capital, classes } from '../../ui/words';
import type { ViewProps } from '../catalog';

const LOW_MS = 20_000;

export function Clock({ game, side }: ViewProps & { side: Side }) {
  useNow(250);
  const { seats, mover } = duelOf(game);
  const seat = seats.findIndex((taken) => taken.side === side);
  const left = seats[seat]?.timeLeft ?? 0;
  const running = game.table.stage === 'playing' && mover === seat;
  return (
    <span
      className={classes('clock digits', { running, low: running && left < LOW_MS })}
      role="timer"
      aria-label={`${capital(side)}'s clock`}
    >
      {clockText(left)}
    </span>
  );
}
