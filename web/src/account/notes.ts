// Where the engine notes a transaction before it is sent, so that whichever tab lives on can see it through.
import { type Address, adoptNote, type NoteShelf, type Notes, type OldNote } from '../../generated/core';
import { site } from '../chain/site';
import { randomHex } from '../lib/bytes';
import { complain, tell } from '../ui/toasts';
import { keyOf } from './keys';
import { isLocked, lock } from './locks';
import { type Shelf, shelf } from './storage';

interface Kept {
  note: string;
  what?: string;
}

/** Each record's place is its wallet and its name, with a colon between. */
export const shelves: Record<NoteShelf, Shelf<Kept>> = {
  pending: shelf('pending'),
  unfinal: shelf('unfinal'),
  requests: shelf('requests'),
  told: shelf('told'),
};

export function notesOf(wallet: Address): Notes {
  const own = `${wallet}:`;
  return {
    wallet,
    names: (shelf) =>
      Object.keys(shelves[shelf].read()).flatMap((place) => (place.startsWith(own) ? [place.slice(own.length)] : [])),
    get: (shelf, name) => shelves[shelf].read()[own + name]?.note,
    put: (shelf, name, note, what) => shelves[shelf].put(own + name, { note, what }),
    remove: (shelf, name) => shelves[shelf].remove(own + name),
    // All wallets share the locks, as one's burner may pay for another.
    lock,
    isLocked,
    hasKey: (account) => keyOf(account) !== undefined,
    fresh: () => randomHex(16),
    tell: (news, isFailure) => (isFailure ? complain(news) : tell(news)),
  };
}

/** The wallets that have a transaction which is pending, or a stake which is not final. */
export function walletsWithNotes(): Address[] {
  const places = Object.keys({ ...shelves.pending.read(), ...shelves.unfinal.read() });
  return [...new Set(places.map((place) => place.split(':')[0] ?? ''))];
}

/** Takes over the notes of version 2. Each that has an outcome has been told, and one that names no block is final. */
export function migrateNotes(): void {
  const old = shelf<OldNote & { fate?: { at: number; failure?: string; block?: unknown } }>('note');
  const order = (at = Number.MAX_SAFE_INTEGER) => at;
  const notes = Object.entries(old.read()).sort(([, a], [, b]) => order(a.fate?.at) - order(b.fate?.at));
  for (const [id, { fate, ...note }] of notes) {
    const wallet = /^5\w{47}/.exec(note.subject)?.[0] ?? note.signer;
    if (!fate || fate.block) adoptNote(note, !fate || fate.failure !== undefined, site.manager, notesOf(wallet));
    old.remove(id);
  }
}
