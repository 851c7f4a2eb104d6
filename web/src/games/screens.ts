// Each game's screens, which are loaded when they are needed, and its quickest way into a game.
import { type ComponentType, lazy } from 'react';
import { navigate } from 'wouter/use-hash-location';
import type { GameContract, Kind } from '../../generated/core';
import { raceBots, skirmish } from '../bots/games';
import { site } from '../chain/site';
import type { ViewProps } from './catalog';
import { deal } from './solitaire/deal';

interface Screens {
  View: ComponentType<ViewProps>;
  /** The choices for a new game. */
  Setup: ComponentType<{ gameContract: GameContract }>;
  /** The rules, in pictures. */
  Primer: ComponentType<{ kind: Kind }>;
}

/** What a game's first button does. */
interface Start {
  start(gameContract: GameContract): Promise<void>;
}

function screens(load: () => Promise<Screens>): Screens {
  return {
    View: lazy(async () => ({ default: (await load()).View })),
    Setup: lazy(async () => ({ default: (await load()).Setup })),
    Primer: lazy(async () => ({ default: (await load()).Primer })),
  };
}

const duel: Screens & Start = {
  ...screens(() => import('./duel')),
  start: async ({ kind }) => navigate(`/practice/${kind}`),
};

export const SCREENS: Record<Kind, Screens & Start> = {
  other: { ...duel, View: lazy(async () => ({ default: (await import('./other')).View })) },
  chess: duel,
  checkers: duel,
  rhascau: { ...screens(() => import('./rhascau')), start: raceBots },
  solitaire: {
    ...screens(() => import('./solitaire')),
    start: (gameContract) => deal(gameContract, false, !site.duties.includes('dealer')),
  },
  gangwars: { ...screens(() => import('./gangwars')), start: skirmish },
};
