// The five games, as the app presents them.
import { type Clock, type Description, describe, type Game, type Kind } from '../../generated/core';
import { spanWords } from '../ui/words';
import { KINDS, NAMES } from './names';

export { KINDS };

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

export const DRAWS = { claim: 'Claim a draw', accept: 'Accept the draw', offer: 'Offer a draw' };

export const GAMES = Object.fromEntries(
  [...KINDS, 'other' as const].map((kind): [Kind, Presented] => [kind, { ...describe(kind), ...NAMES[kind] }]),
) as Record<Kind, Presented>;

/** As `5+3` where that is exact and short. */
export function clockName({ base, increment }: Clock): string {
  if (base % 60 === 0 && base <= 3 * 3_600 && increment <= 180) return `${base / 60}+${increment}`;
  return spanWords(base) + (increment ? ` + ${spanWords(increment)}` : '');
}

export function clockWords({ base, increment }: Clock): string {
  return `${spanWords(base)} each${increment ? `, and ${spanWords(increment)} a move` : ''}`;
}
