// A transaction is noted before it is sent, so that whichever tab lives on can find out what became of it.

import type { HexString } from 'dedot/utils';
import { type Address, gameOf, type Spot, type Venue } from '../../generated/core';
import { hashOf, readBlock } from '../chain/blocks';
import { ask, client } from '../chain/connection';
import { head } from '../chain/head';
import { describe, TOO_POOR } from '../chain/suite';
import { until } from '../lib/store';
import { shelf } from './storage';

export interface Fate {
  /** When it was found out, by the device's clock. */
  at: number;
  /** Why it did nothing. */
  failure?: string;
  /** Whether it never reached a block, for a reason that signing it anew may mend. */
  isOvertaken?: boolean;
  /** The game that it made or joined. */
  spot?: Spot;
}

export interface Purpose {
  /** Two with one subject stand for each other. */
  subject: string;
  /** What to call it, such as `Your seat at chess`. */
  what: string;
  venue?: Pick<Venue, 'kind' | 'contract'>;
  /** Whether nobody asked for it. */
  isQuiet?: boolean;
}

export interface Note extends Purpose {
  extrinsic: HexString;
  signer: Address;
  nonce: number;
  /** The first and the last block that can have it. */
  blocks: [number, number];
  fate?: Fate;
}

export const notes = shelf<Note>('note');

const KEPT_MS = 10 * 60_000;
const RESEND_MS = 5_000;
const INVALID = 1010;

type Finding = Omit<Fate, 'at'>;

const OVERTAKEN: Finding = { failure: 'It did not reach the chain in time, and did nothing.', isOvertaken: true };

/** Hands a transaction to the node, and tells if it can never be included. */
async function broadcast({ extrinsic }: Note): Promise<Finding | undefined> {
  try {
    await ask(() => client.rpc.author_submitExtrinsic(extrinsic));
  } catch (error) {
    const { code, data } = error as { code?: number; data?: unknown };
    // A node also calls outdated what it has included, so only the blocks can tell.
    if (code !== INVALID || /outdated/.test(String(data))) return undefined;
    return /Inability to pay/.test(String(data)) ? { failure: TOO_POOR } : OVERTAKEN;
  }
}

/** What the blocks so far say of a transaction. */
async function look(note: Note): Promise<Finding | undefined> {
  const best = head.get();
  const [first, last] = note.blocks;
  const { nonce } = await ask(async () => (await client.at(best.hash)).query.system.account(note.signer));
  if (nonce <= note.nonce) return best.number > last ? OVERTAKEN : undefined;
  for (let number = Math.min(best.number, last); number >= first; number--) {
    const hash = await hashOf(number);
    const body = await ask(() => client.rpc.chain_getBlock(hash));
    const place = body?.block.extrinsics.indexOf(note.extrinsic) ?? -1;
    if (body && place < 0) continue;
    const block = body && (await readBlock(hash).catch(() => undefined));
    if (!block) return { failure: 'The node no longer knows what became of it. Look at your games and balance.' };
    const failure = block.failures.get(place);
    if (failure) return { failure: describe(failure) };
    const own = block.events.filter((event) => event.place === place);
    const id = note.venue && gameOf(own, note.venue.contract);
    return { spot: note.venue && id ? { kind: note.venue.kind, contract: note.venue.contract, id } : undefined };
  }
  return OVERTAKEN;
}

/** Sends a noted transaction, for the first time or again, and waits for its fate. The caller holds the lock. */
export async function settle(id: string, note: Note): Promise<Fate> {
  let sentAt = Number.NEGATIVE_INFINITY;
  let refusal: Finding | undefined;
  for (;;) {
    const seen = head.get();
    if (performance.now() - sentAt >= RESEND_MS) {
      sentAt = performance.now();
      refusal = await broadcast(note);
    }
    const found = (await look(note)) ?? (await confirmed(note, refusal));
    if (found) {
      const fate = { ...found, at: Date.now() };
      notes.put(id, { ...note, fate });
      return fate;
    }
    await until(head, (best) => best !== seen, RESEND_MS);
  }
}

/** A refusal counts only while the nonce is unused: this tab may not yet have seen the block that has it. */
async function confirmed(note: Note, refusal?: Finding): Promise<Finding | undefined> {
  const account = refusal && (await ask(() => client.query.system.account(note.signer)));
  return account && account.nonce <= note.nonce ? refusal : undefined;
}

/** Settles what a closed or reloaded tab has left, and gives those notes. The caller holds the lock. */
export async function settleLeftovers(): Promise<Note[]> {
  const settled = [];
  for (const [id, note] of Object.entries(notes.read())) {
    if (!note.fate) settled.push({ ...note, fate: await settle(id, note) });
    else if (Date.now() - note.fate.at > KEPT_MS) notes.remove(id);
  }
  return settled;
}
