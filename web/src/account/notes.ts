// A transaction is noted before it is sent, so that whichever tab lives on can find out what became of it.

import type { Venue } from '../../generated/core';
import { hashOf } from '../chain/blocks';
import { ask, client } from '../chain/connection';
import { head } from '../chain/head';
import { settled } from '../chain/settled';
import { TOO_POOR } from '../chain/suite';
import { until } from '../lib/store';
import { type Finding, isOutlived, look, OVERTAKEN, type Signed } from './fate';
import { shelf } from './storage';

export interface Fate extends Finding {
  /** When it was found out, by the device's clock. */
  at: number;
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

export interface Note extends Purpose, Signed {
  fate?: Fate;
}

export const notes = shelf<Note>('note');

/** Whether it is a stake that has failed in a block that is not final, so that a fork could yet place it. */
export const isInDoubt = ({ fate }: Note): boolean => fate?.failure !== undefined && fate.block !== undefined;

const KEPT_MS = 10 * 60_000;
export const RESEND_MS = 5_000;
const INVALID = 1010;

/** A value that changes with the best block and with the newest final one. */
export const heads = {
  get: () => `${head.get().hash} ${settled.get().hash}`,
  subscribe(listener: () => void) {
    const stops = [head.subscribe(listener), settled.subscribe(listener)];
    return () => {
      for (const stop of stops) stop();
    };
  },
};

/** Hands a transaction to the node, and tells if it can never be included. */
async function broadcast(note: Note): Promise<Finding | undefined> {
  try {
    await ask(() => client.rpc.author_submitExtrinsic(note.extrinsic));
  } catch (error) {
    const { code, data } = error as { code?: number; data?: unknown };
    // A node also calls outdated what it has included, and a fork can undo whatever made it late.
    const isLate = /outdated|ancient/.test(String(data)) || head.get().number >= note.blocks[1];
    if (code !== INVALID || isLate || (await isOutlived(note))) return undefined;
    return /Inability to pay/.test(String(data)) ? { failure: TOO_POOR } : OVERTAKEN;
  }
}

/** Sends a noted transaction, for the first time or again, and waits for its fate. The caller holds the lock. */
export async function settle(id: string, note: Note): Promise<Fate> {
  let sentAt = Number.NEGATIVE_INFINITY;
  let refusal: Finding | undefined;
  for (;;) {
    const seen = heads.get();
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
    await until(heads, (now) => now !== seen, RESEND_MS);
  }
}

/** A refusal counts only while the nonce is unused: this tab may not yet have seen the block that has it. */
async function confirmed(note: Note, refusal?: Finding): Promise<Finding | undefined> {
  const account = refusal && (await ask(() => client.query.system.account(note.signer)));
  return account && account.nonce <= note.nonce ? refusal : undefined;
}

/** A note's fate, unless a fork has taken its block. Once that block is final, it is not looked at again. */
async function standing(id: string, note: Note): Promise<Fate | undefined> {
  const { block, ...lasting } = note.fate ?? { at: 0 };
  if (!block) return note.fate;
  const isFinal = block.number <= Math.min(settled.get().number, head.get().number);
  // What was kept of the blocks may be from before a fork.
  const hash = isFinal ? ask(() => client.rpc.chain_getBlockHash(block.number)) : hashOf(block.number);
  if ((await hash.catch(() => undefined)) !== block.hash) return undefined;
  if (isFinal) notes.put(id, { ...note, fate: lasting });
  return isFinal ? lasting : note.fate;
}

/** Settles what a closed tab has left or a fork has undone, and gives those notes. The caller holds the lock. */
export async function settleLeftovers(): Promise<Note[]> {
  const done = [];
  // Each may rest on those before it, as a stake does on the drawing of its money.
  const order = ([, { fate }]: [string, Note]) => fate?.at ?? Number.MAX_SAFE_INTEGER;
  for (const [id, note] of Object.entries(notes.read()).sort((a, b) => order(a) - order(b))) {
    const fate = await standing(id, note);
    if (!fate) done.push({ ...note, fate: await settle(id, note) });
    else if (!fate.block && Date.now() - fate.at > KEPT_MS) notes.remove(id);
  }
  return done;
}
