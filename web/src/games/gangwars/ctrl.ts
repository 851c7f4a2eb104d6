// A battle as a show, which can be paused, sped up and scrubbed.

import { useEffect, useMemo, useState } from 'react';
import { battleOf } from '../../../generated/core';
import { useNames } from '../../people/names';
import type { ViewProps } from '../catalog';

const SCENE_MS = 2_000;

export type ShowCtrl = ReturnType<typeof useShow>;

export function useShow({ game, seat }: ViewProps) {
  const nameOf = useNames();
  const battle = useMemo(
    () =>
      battleOf(
        game,
        game.table.seats.map(({ wallet }, taken) => (taken === seat ? 'your fighter' : nameOf(wallet))),
      ),
    [game, seat, nameOf],
  );
  const last = battle.scenes.length - 1;
  const hasEnded = game.table.end !== undefined;
  const [at, setAt] = useState(hasEnded ? last : 0);
  const [isPaused, setPaused] = useState(false);
  const [speed, setSpeed] = useState(1);
  /** Whether the end has been shown, so that the result spoils nothing. */
  const [isTold, setTold] = useState(false);
  if (hasEnded && at >= last && !isTold) setTold(true);
  const isRunning = !isPaused && at < last;
  useEffect(() => {
    const timer = isRunning ? setTimeout(setAt, SCENE_MS / speed, at + 1) : undefined;
    return () => clearTimeout(timer);
  }, [isRunning, at, speed]);
  return {
    battle,
    at,
    last,
    scene: battle.scenes[at],
    before: battle.scenes[at - 1],
    isRunning,
    isTold,
    speed,
    setSpeed,
    scrub: setAt,
    toggle() {
      if (at >= last) setAt(0);
      setPaused(isRunning);
    },
  };
}
