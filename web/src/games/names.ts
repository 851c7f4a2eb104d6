// What the five games are called. It needs no core.
import type { GameRef, Kind, Other } from '../../generated/core';
import { site } from '../chain/site';

const DUEL = { claim: 'End it on time', tables: 'Open tables', start: 'Play a bot', quick: 'Quick game' };

export const NAMES = {
  chess: { ...DUEL, name: 'Chess', pitch: 'The royal game, with every move judged on the chain.' },
  checkers: { ...DUEL, name: 'Checkers', pitch: 'Jump, crown, and leave them nothing to move.' },
  rhascau: {
    name: 'Rhascau',
    pitch: 'A dice race for four, with dirty tricks.',
    claim: 'Go on without them',
    tables: 'Open tables',
    start: site.duties.includes('bots') ? 'Race the bots' : 'Open a table',
  },
  solitaire: {
    name: 'Solitaire',
    pitch: 'Klondike, from a deal that you can check afterwards.',
    claim: 'Void the game',
    start: 'Deal',
  },
  gangwars: {
    name: 'Gangwars',
    pitch: 'Pick a fighter, and watch two gangs settle it.',
    claim: 'Go on without them',
    tables: 'Upcoming battles',
    start: 'Start a fight',
  },
  other: { ...DUEL, name: 'A listed duel', pitch: '' },
} satisfies Record<Kind, unknown>;

/** The five of ours. */
export const KINDS = Object.keys(NAMES).filter((kind) => kind !== 'other') as Kind[];

/** Whatever else the manager lists, the oldest first, once that is known. */
export const others: Other[] = [];

export function gameName({ kind, contract }: Pick<GameRef, 'kind' | 'contract'>): string {
  const name = others.find((other) => other.contract === contract)?.name;
  return name?.replace(/^./, (first) => first.toUpperCase()) ?? NAMES[kind].name;
}
