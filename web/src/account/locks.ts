// Locks that every tab shares, and that a tab lets go when it closes.
import { PREFIX } from './storage';

export type Release = () => void;

const web = {
  lock: (name: string, mayQueue: boolean) =>
    new Promise<Release | undefined>((resolve, reject) => {
      const hold = (granted: Lock | null) =>
        granted ? new Promise<void>((release) => resolve(release)) : resolve(undefined);
      navigator.locks.request(name, { ifAvailable: !mayQueue }, hold).catch(reject);
    }),
  async isLocked(name: string) {
    const { held = [] } = await navigator.locks.query();
    return held.some((lock) => lock.name === name);
  },
};

const locks = async () => (isSecureContext ? web : import('./plainLocks'));

/** Takes a lock, and gives the way to let it go. Unless it may queue, it gives nothing if another has it. */
export async function lock(name: string, mayQueue = true): Promise<Release | undefined> {
  return (await locks()).lock(PREFIX + name, mayQueue);
}

export async function isLocked(name: string): Promise<boolean> {
  return (await locks()).isLocked(PREFIX + name);
}

/** Runs work while no other has the lock with this name. */
export async function exclusively<T>(name: string, work: () => Promise<T>): Promise<T> {
  const release = await lock(name);
  return work().finally(release);
}
