// The site's index, which remembers every game. It is a convenience and no authority.

import type { Address, Kind } from '../../generated/core';
import { hasIndex } from './site';

export interface Filter {
  /** `due` is what is not over, or for which something is still to be sent. `invited` is what is reserved for `player`. */
  status: 'open' | 'playing' | 'ended' | 'due' | 'invited';
  game?: Kind;
  player?: Address;
  ranked?: boolean;
  reserved?: boolean;
  void?: boolean;
  /** When a game has ended: at this moment or later, and before that one. */
  from?: number;
  to?: number;
}

export interface Recalled {
  block: number;
  time_ms: number;
  topics: string;
  data: string;
}

export interface Row {
  game: Kind;
  contract: Address;
  id: number;
  status: 'open' | 'playing' | 'ended';
  players: Address[];
  size: number;
  min_stake: string;
  pot: string;
  state: string;
  live: string | null;
  awards: {
    wallet: Address;
    points: number;
    words: string;
    total: number;
    rating: number | null;
    block: number;
    time_ms: number;
  }[];
  events?: Recalled[];
}

export interface Page {
  games: Row[];
  next: string | null;
}

const PATIENCE_MS = 10_000;

/** It gives nothing if there is no index, or that cannot tell. The node is then to be asked. */
export async function askIndex<T>(route: string, query: object): Promise<T | undefined> {
  return hasIndex ? askSite(route, query) : undefined;
}

/** Reads a route under `/api`, unless the site cannot tell. */
export async function askSite<T>(route: string, query: object): Promise<T | undefined> {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const request = { cache: 'no-store', signal: AbortSignal.timeout(PATIENCE_MS) } as const;
  const answer = await fetch(`api/${route}?${new URLSearchParams(given)}`, request).catch(() => undefined);
  return answer?.ok ? answer.json().catch(() => undefined) : undefined;
}
