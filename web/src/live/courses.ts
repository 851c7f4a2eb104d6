import type { Course, Game } from '../../generated/core';
import { pathOf } from '../chain/suite';
import { store, useStore } from '../lib/store';

/** How the wallet's live games stand, by their paths. The chain alone does not know whose turn it is. */
export const courses = store<Record<string, Course>>({});

/** A game with the turns that the chain lacks, and whether it waits for no move. */
export function useLatest(game: Game): [Game, boolean] {
  const course = useStore(courses)[pathOf(game.spot)];
  if (!game.live || game.table.stage !== 'playing') return [game, false];
  return course ? [course.game, course.isOver || course.isDue] : [game, !game.live.isOnChain];
}
