// A value that changes, for React and for plain code alike.

import { useSyncExternalStore } from 'react';

export interface Readable<T> {
  get(): T;
  subscribe(listener: () => void): () => void;
}

export interface Store<T> extends Readable<T> {
  set(value: T): void;
}

export function store<T>(initial: T): Store<T> {
  let value = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of [...listeners]) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useStore<T>(source: Readable<T>): T {
  return useSyncExternalStore(source.subscribe, source.get);
}

/** Waits until a value is as wanted, or for so many milliseconds at most. */
export function until<T>(source: Readable<T>, isWanted: (value: T) => boolean, limit?: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      stop();
      clearTimeout(timer);
      resolve();
    };
    const stop = source.subscribe(() => isWanted(source.get()) && finish());
    const timer = limit === undefined ? undefined : setTimeout(finish, limit);
    if (isWanted(source.get())) finish();
  });
}
