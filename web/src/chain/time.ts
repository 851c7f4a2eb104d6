// The chain's time, for what is drawn.

import { useEffect, useReducer } from 'react';
import { useStore } from '../lib/store';
import { head, now } from './head';

/** The longest that a timer can be set for. */
const LONGEST_MS = 2 ** 31 - 1;

const useRedraw = () => useReducer((count: number) => count + 1, 0)[1];

/** The time, for what is drawn anew so often. */
export function useNow(everyMs = 500): number {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(redraw, everyMs);
    return () => clearInterval(timer);
  }, [everyMs, redraw]);
  return now();
}

/** Whether a moment has come. A block can bring it early. */
export function useHasPassed(moment: number): boolean {
  const redraw = useRedraw();
  const hasPassed = useStore({ subscribe: head.subscribe, get: () => now() >= moment });
  useEffect(() => {
    const timer = hasPassed ? undefined : setTimeout(redraw, Math.min(moment - now() + 20, LONGEST_MS));
    return () => clearTimeout(timer);
  });
  return hasPassed;
}
