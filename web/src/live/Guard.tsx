import type { ViewProps } from '../games/catalog';
import { useLiveSession } from './session';

/** Keeps a live game going, whichever page is open. */
export default function Guard({ game, seat }: ViewProps) {
  useLiveSession(game, seat);
  return null;
}
