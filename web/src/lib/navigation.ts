import { navigate } from 'wouter/use-hash-location';

/** The way to the page that an action leads to. It leads nowhere if the player has gone elsewhere meanwhile. */
export function wayOn(): (path: string) => void {
  const from = location.hash;
  return (path) => void (location.hash === from && navigate(path));
}
