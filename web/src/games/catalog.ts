// The five games, as the app presents them.
import { type Clock, type Description, describe, type Game, type Kind } from '../../generated/core';
import { spanWords } from '../ui/words';
import { NAMES } from './names';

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

export const KINDS = Object.keys(NAMES) as Kind[];

export const GAMES = Object.fromEntries(
  KINDS.map((kind): [Kind, Presented] => [kind, { ...describe(kind), ...NAMES[kind] }]),
) as Record<Kind, Presented>;

/** As `5+3` where that is exact and short. */
export function clockName({ base, increment }: Clock): string {
  if (base % 60 === 0 && base <= 3 * 3_600 && increment <= 180) return `${base / 60}+${increment}`;
  return spanWords(base) + (increment ? ` + ${spanWords(increment)}` : '');
}

export function clockWords({ base, increment }: Clock): string {
  return `${spanWords(base)} each${increment ? `, and ${spanWords(increment)} a move` : ''}`;
}
