// The connection to the site's matchmaker, by which a player is online.

import type { Address } from '../../generated/core';
import { hasMatchmaker } from '../chain/site';
import { Socket } from '../lib/socket';
import { store } from '../lib/store';

export interface Match {
  /** The first opens the table. */
  players: Address[];
  white: boolean;
  id: number | null;
}

export type Standing =
  | { is: 'idle' | 'seated' | 'replaced' }
  | { is: 'waiting'; present: Address[]; away: Address[]; held_until: number | null }
  | ({ is: 'matched' } & Match)
  | { is: 'called_off'; absent: Address[] }
  | { is: 'declined'; by: Address };

/** A wish's code, and some of those who have it. */
export interface Offer {
  wish: string;
  from: Address[];
}

interface View {
  /** It is the connection's own. */
  nonce: string;
  wallet: Address | null;
  refusal: string | null;
  serial: number;
  standing: Standing;
  challenges: Offer[];
  seeks: Offer[];
  online: number;
  names: number;
}

/** What the matchmaker has last said, while there is a connection. */
export const matchmaker = store<View | undefined>(undefined);

let last: unknown;

function hear(message?: string | ArrayBuffer): void {
  if (message) say('here');
  if (message !== last) matchmaker.set(message ? JSON.parse(String(message)) : undefined);
  last = message;
}

export const socket = hasMatchmaker ? new Socket('match', hear) : undefined;

export function say(request: unknown): void {
  socket?.send(JSON.stringify(request));
}

let lastSerial = 0;

/** Tells the matchmaker a wish, or none. The function that it gives tells what has come of that, once it is known. */
export function want(wish: string | null): () => Standing | undefined {
  const [serial, nonce] = [++lastSerial, matchmaker.get()?.nonce];
  say({ want: { serial, wish } });
  return () => {
    const view = matchmaker.get();
    if (view?.nonce !== nonce || serial !== lastSerial) return { is: 'called_off', absent: [] };
    return view?.serial === serial ? view.standing : undefined;
  };
}
