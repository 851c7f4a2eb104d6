// The five games, as the app presents them. Each one's screens are loaded when they are needed.

import { type ComponentType, lazy } from 'react';
import type { Clock, Game, Kind, Venue } from '../../generated/core';
import { spanWords } from '../ui/words';

export interface ViewProps {
  game: Game;
  /** The seat of this browser's wallet. */
  seat?: number;
}

interface Screens {
  View: ComponentType<ViewProps>;
  /** The choices for a new game. */
  Setup: ComponentType<{ venue: Venue }>;
  /** The rules, in pictures. */
  Primer: ComponentType<{ kind: Kind }>;
}

function screens(load: () => Promise<Screens>): Screens {
  return {
    View: lazy(async () => ({ default: (await load()).View })),
    Setup: lazy(async () => ({ default: (await load()).Setup })),
    Primer: lazy(async () => ({ default: (await load()).Primer })),
  };
}

const duel = screens(() => import('./duel'));

export const GAMES: Record<Kind, Screens & { name: string; pitch: string }> = {
  chess: { name: 'Chess', pitch: 'The royal game, with every move judged on the chain.', ...duel },
  checkers: { name: 'Checkers', pitch: 'Jump, crown, and leave them nothing to move.', ...duel },
  rhascau: {
    name: 'Rhascau',
    pitch: 'A dice race for four, with dirty tricks.',
    ...screens(() => import('./rhascau')),
  },
  solitaire: {
    name: 'Solitaire',
    pitch: 'Klondike from a deck that nobody can peek into.',
    ...screens(() => import('./solitaire')),
  },
  gangwars: {
    name: 'Gangwars',
    pitch: 'Pick a fighter, and watch two gangs settle it.',
    ...screens(() => import('./gangwars')),
  },
};

export const KINDS = Object.keys(GAMES) as Kind[];

export const isDuel = (kind: Kind): boolean => kind === 'chess' || kind === 'checkers';

/** As `5+3` where that is exact and short. */
export function clockName({ base, increment }: Clock): string {
  if (base % 60 === 0 && base <= 3 * 3_600 && increment <= 180) return `${base / 60}+${increment}`;
  return spanWords(base) + (increment ? ` + ${spanWords(increment)}` : '');
}

export function clockWords({ base, increment }: Clock): string {
  return `${spanWords(base)} each${increment ? `, and ${spanWords(increment)} a move` : ''}`;
}
