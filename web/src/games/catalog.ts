// The five games, as the app presents them.
import { type Clock, type Description, describe, type Game, type Kind } from '../../generated/core';
import { spanWords } from '../ui/words';

export interface ViewProps {
  game: Game;
  /** The seat of this browser's wallet. */
  seat?: number;
}

interface Presented extends Description {
  name: string;
  pitch: string;
  /** The words of the button that claims a timeout. */
  claim: string;
  /** The title of its list of open tables, unless it has none. */
  tables?: string;
}

const DUEL = { claim: 'End it on time', tables: 'Open tables' };

export const GAMES: Record<Kind, Presented> = {
  chess: {
    ...describe('chess'),
    ...DUEL,
    name: 'Chess',
    pitch: 'The royal game, with every move judged on the chain.',
  },
  checkers: {
    ...describe('checkers'),
    ...DUEL,
    name: 'Checkers',
    pitch: 'Jump, crown, and leave them nothing to move.',
  },
  rhascau: {
    ...describe('rhascau'),
    name: 'Rhascau',
    pitch: 'A dice race for four, with dirty tricks.',
    claim: 'Go on without them',
    tables: 'Open tables',
  },
  solitaire: {
    ...describe('solitaire'),
    name: 'Solitaire',
    pitch: 'Klondike from a deck that nobody can peek into.',
    claim: 'Void the game',
  },
  gangwars: {
    ...describe('gangwars'),
    name: 'Gangwars',
    pitch: 'Pick a fighter, and watch two gangs settle it.',
    claim: 'Go on without them',
    tables: 'Upcoming battles',
  },
};

export const KINDS = Object.keys(GAMES) as Kind[];

/** As `5+3` where that is exact and short. */
export function clockName({ base, increment }: Clock): string {
  if (base % 60 === 0 && base <= 3 * 3_600 && increment <= 180) return `${base / 60}+${increment}`;
  return spanWords(base) + (increment ? ` + ${spanWords(increment)}` : '');
}

export function clockWords({ base, increment }: Clock): string {
  return `${spanWords(base)} each${increment ? `, and ${spanWords(increment)} a move` : ''}`;
}
