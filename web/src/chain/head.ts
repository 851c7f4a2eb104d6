// The best block that has been read, and the chain's time.

import type { Event } from '../../generated/core';
import { store } from '../lib/store';
import { type Announced, announced } from './announcements';
import { forgetHashes, noteHash, readBlock } from './blocks';
import { siteClock } from './site';

export interface Head extends Announced {
  /** It is 0 until the first block has been read. */
  time: number;
  /** What has happened since the last head. After a gap or a fork, anything may have. */
  events: Event[] | 'unknown';
  /** All its events, in hex. */
  raw: string;
}

/** If more blocks than this wait, as after a sleep, only the newest is read. */
const MOST_BEHIND = 8;

let clock = siteClock;

/** The chain's time. The device's clock only tells how much has passed since that was known. */
export function now(): number {
  return Math.floor(clock.time + performance.now() - clock.at);
}

export const head = store<Head>({ ...announced.get(), time: 0, events: [], raw: '' });
noteHash(head.get().number, head.get().hash);

const waiting: (Announced & { at: number })[] = [];

async function read({ at, ...block }: Announced & { at: number }): Promise<void> {
  const { time, events, raw } = await readBlock(block.hash);
  const [isKnown, follows] = [block.hash === head.get().hash, block.parent === head.get().hash];
  if (!isKnown && !follows) forgetHashes();
  noteHash(block.number, block.hash);
  // A block that was not seen to arrive may be an old one.
  if (follows || time > now()) clock = { time, at };
  head.set({ ...block, time, raw: isKnown ? '' : raw, events: isKnown ? [] : follows ? events : 'unknown' });
}

async function follow(): Promise<void> {
  const block = announced.get();
  if (waiting.push({ ...block, at: performance.now() }) <= MOST_BEHIND) readBlock(block.hash).catch(() => undefined);
  if (waiting.length > 1) return;
  for (let next = waiting[0]; next; next = waiting[0]) {
    // A block that cannot be read leaves a gap, which the next one notices.
    await read(next).catch(() => undefined);
    waiting.splice(0, waiting.length > MOST_BEHIND ? waiting.length - 1 : 1);
  }
}

announced.subscribe(follow);
void follow();
