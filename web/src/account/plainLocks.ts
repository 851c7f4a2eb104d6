// Locks for plain HTTP, where a browser has no Web Locks. A table in IndexedDB names the tab that has each.
//
// A tab keeps a database of its own open. Another tab's request to delete that succeeds only once it has closed, so a
// lock is never taken from a tab that is merely slow or asleep.
import { createStore, del, entries, get, promisifyRequest, set, update, values } from 'idb-keyval';
import { randomHex } from '../lib/bytes';
import type { Release } from './locks';

const LOOK_MS = 40;
const HOLDERS = createStore('inkade-locks', 'holders');

const own = await promisifyRequest(indexedDB.open(`inkade-tab-${randomHex(8)}`));

/** For each other tab, what settles once it has closed and its locks are free. */
const endings = new Map<string, Promise<void>>();

async function outlive(tab: string): Promise<void> {
  await promisifyRequest(indexedDB.deleteDatabase(tab));
  const held = (await entries<string, string>(HOLDERS)).filter(([, holder]) => holder === tab);
  // Another tab may have freed one meanwhile, and taken it.
  for (const [name] of held) await update(name, (holder) => (holder === tab ? undefined : holder), HOLDERS);
  await del(tab, HOLDERS);
}

/** Waits a moment, or until a tab has closed. */
function watch(tab: string): Promise<unknown> {
  if (tab !== own.name && !endings.has(tab)) endings.set(tab, outlive(tab));
  const pause = new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  return Promise.race([pause, endings.get(tab) ?? pause]);
}

// This entry lets a later tab clear this one's database away.
await set(own.name, own.name, HOLDERS);
await Promise.all((await values<string | undefined>(HOLDERS)).map((tab) => tab && watch(tab)));

/** Takes a lock if it is free, and otherwise gives the tab that has it. */
async function claim(name: string): Promise<string | undefined> {
  let other: string | undefined;
  const take = (holder?: string) => {
    other = holder;
    return holder ?? own.name;
  };
  await update(name, take, HOLDERS);
  return other;
}

/** For each lock, the turn of the last in this tab who wants it. They get it in the order of their asking. */
const queues = new Map<string, Promise<void>>();

export async function lock(name: string, mayQueue: boolean): Promise<Release | undefined> {
  const [before, turn] = [queues.get(name), Promise.withResolvers<void>()];
  if (before && !mayQueue) return undefined;
  queues.set(name, turn.promise);
  const pass = () => {
    if (queues.get(name) === turn.promise) queues.delete(name);
    turn.resolve();
  };
  await before;
  for (let tries = 0; mayQueue || tries < 2; tries++) {
    const holder = await claim(name);
    if (!holder) return () => void Promise.all([del(name, HOLDERS), pass()]);
    await watch(holder);
  }
  return void pass();
}

export async function isLocked(name: string): Promise<boolean> {
  const holder = await get<string>(name, HOLDERS);
  if (holder && holder !== own.name) await watch(holder);
  return (await get(name, HOLDERS)) !== undefined;
}
