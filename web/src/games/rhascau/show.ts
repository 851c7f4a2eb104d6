// The turns of the others, played out one roll at a time.

import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { type Frame, readFrames } from '../../../generated/core';
import { pastQuery } from '../../chain/queries';
import { prefersStillness } from '../../ui/drag';
import type { ViewProps } from '../catalog';

const ROLL_MS = 650;

/** After a time away, only so many of the last rolls are played out. */
const MOST_BEHIND = 12;

export interface Show {
  /** The rolls that have been shown. */
  frames: Frame[];
  /** Whether the last of them is still being looked at. */
  isRunning: boolean;
  /** Whether the newest turns are still being read. */
  isReading: boolean;
}

export function useShow({ game, seat }: ViewProps): Show {
  const { data: frames, isPlaceholderData } = useQuery(pastQuery('frames', game, readFrames));
  /** How many rolls have had their time. */
  const [done, setDone] = useState<number>();
  if (frames && done === undefined) setDone(frames.length);
  const all = frames ?? [];
  let next = prefersStillness() ? all.length : Math.max(done ?? all.length, all.length - MOST_BEHIND);
  while (all[next] && all[next]?.seat === seat) next++;
  const isRunning = next < all.length;
  useEffect(() => {
    const timer = isRunning ? setTimeout(setDone, ROLL_MS, next + 1) : undefined;
    return () => clearTimeout(timer);
  }, [isRunning, next]);
  return { frames: all.slice(0, next + 1), isRunning, isReading: isPlaceholderData };
}
