// What this browser keeps, for one manager on one chain. Every tab sees the same.

import { site } from '../chain/site';
import { type Readable, type Store, store } from '../lib/store';

/** The number is the version of the format. */
export const PREFIX = `inkade:1:${site.genesis.toLowerCase()}:${site.manager}:`;

function parse<T>(text: string | null): T | undefined {
  try {
    return JSON.parse(text ?? '');
  } catch {
    // What is damaged stays where it is, in case a person can still read a key in it.
    return undefined;
  }
}

/** Records of one kind. Each has a place of its own, so that no tab writes over another's. */
export interface Shelf<T> extends Readable<Record<string, T>> {
  put(id: string, record: T): void;
  remove(id: string): void;
  /** As they are this moment, even if another tab has only just changed them. */
  read(): Record<string, T>;
}

export function shelf<T>(name: string): Shelf<T> {
  const prefix = `${PREFIX}${name}:`;
  const read = () => {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    const records = keys.map((key) => [key.slice(prefix.length), parse<T>(localStorage.getItem(key))]);
    return Object.fromEntries(records.filter(([, record]) => record !== undefined));
  };
  const shown = store<Record<string, T>>(read());
  addEventListener('storage', ({ key }) => (key ?? prefix).startsWith(prefix) && shown.set(read()));
  return {
    get: shown.get,
    subscribe: shown.subscribe,
    read,
    put(id, record) {
      localStorage.setItem(prefix + id, JSON.stringify(record));
      shown.set(read());
    },
    remove(id) {
      localStorage.removeItem(prefix + id);
      shown.set(read());
    },
  };
}

/** One value. */
export function saved<T>(name: string, initial: T): Store<T> & { read(): T } {
  const records = shelf<T>(name);
  return {
    get: () => records.get().value ?? initial,
    read: () => records.read().value ?? initial,
    set: (value) => records.put('value', value),
    subscribe: records.subscribe,
  };
}
