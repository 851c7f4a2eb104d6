import type { Game, LiveState } from '../../generated/core';
import { pathOf } from '../chain/suite';
import { store, useStore } from '../lib/store';

/** How the wallet's live games stand, by their paths. The chain alone does not know whose turn it is. */
export const liveStates = store<Record<string, LiveState>>({});

/** A game with the turns that the chain lacks, and whether it waits for no move. */
export function useLatest(game: Game): [Game, boolean] {
  const state = useStore(liveStates)[pathOf(game.gameRef)];
  if (!game.live || game.table.stage !== 'playing') return [game, false];
  return state ? [state.game, state.isOver || state.isDue] : [game, !game.live.isOnChain];
}
