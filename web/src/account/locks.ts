// Locks that every tab shares, and that a tab lets go when it closes.
import { store, until } from '../lib/store';
import { PREFIX } from './storage';

/** Plain HTTP on a LAN has no Web Locks, so there a lock is only this tab's. */
const own = new Set<string>();
const released = store(0);

async function lockInTab(name: string, mayQueue: boolean) {
  while (own.has(name)) {
    if (!mayQueue) return undefined;
    await until(released, () => !own.has(name));
  }
  own.add(name);
  return () => {
    own.delete(name);
    released.set(released.get() + 1);
  };
}

/** Takes a lock, and gives the way to let it go. Unless it may queue, it gives nothing if another has it. */
export function lock(name: string, mayQueue = true): Promise<(() => void) | undefined> {
  if (!isSecureContext) return lockInTab(name, mayQueue);
  return new Promise((resolve, reject) => {
    const hold = (granted: Lock | null) =>
      granted ? new Promise<void>((release) => resolve(release)) : resolve(undefined);
    navigator.locks.request(PREFIX + name, { ifAvailable: !mayQueue }, hold).catch(reject);
  });
}

export async function isLocked(name: string): Promise<boolean> {
  if (!isSecureContext) return own.has(name);
  const { held = [] } = await navigator.locks.query();
  return held.some((lock) => lock.name === PREFIX + name);
}

/** Runs work while no other has the lock with this name. */
export async function exclusively<T>(name: string, work: () => Promise<T>): Promise<T> {
  const release = await lock(name);
  return work().finally(release);
}
