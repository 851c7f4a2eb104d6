import type { ViewProps } from '../games/catalog';
import { useParty } from './party';

/** Keeps a live game going, whichever page is open. */
export default function Guard({ game, seat }: ViewProps) {
  useParty(game, seat);
  return null;
}
