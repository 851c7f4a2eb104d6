// The best block, and the chain's time.

import type { BlockHash, Header } from 'dedot/codecs';
import { $Header } from 'dedot/codecs';
import type { Event } from '../../generated/core';
import { store } from '../lib/store';
import { forgetHashes, noteHash, readBlock } from './blocks';
import { ask, client, online } from './connection';
import { siteClock } from './site';

export interface Head {
  number: number;
  hash: BlockHash;
  time: number;
  /** What has happened since the last head. After a gap or a fork, anything may have. */
  events: Event[] | 'unknown';
}

let clock = siteClock;

/** The chain's time. The device's clock only tells how much has passed since that was known. */
export function now(): number {
  return Math.floor(clock.time + performance.now() - clock.at);
}

async function read(header: Header, last?: Head): Promise<Head> {
  const arrivedAt = performance.now();
  const hash = client.registry.hashAsHex($Header.tryEncode(header));
  if (last?.hash === hash) return last;
  const follows = header.parentHash === last?.hash;
  if (!follows) forgetHashes();
  noteHash(header.number, hash);
  const { time, events } = await readBlock(hash);
  // A block that was not seen to arrive may be an old one.
  if (follows || time > now()) clock = { time, at: arrivedAt };
  return { number: header.number, hash, time, events: follows ? events : 'unknown' };
}

async function bestHeader(): Promise<Header> {
  const header = await ask(() => client.rpc.chain_getHeader());
  if (!header) throw new Error('The node has no blocks.');
  return header;
}

export const head = store(await read(await bestHeader()));

let reading = Promise.resolve();

function follow(header: Header | Promise<Header>): void {
  const next = async () => {
    const block = await read(await header, head.get());
    if (block !== head.get()) head.set(block);
  };
  // A block that cannot be read leaves a gap, which the next one notices.
  reading = reading.then(next).catch(() => undefined);
}

await ask(() => client.rpc.chain_subscribeNewHeads(follow));
online.subscribe(() => online.get() && follow(bestHeader()));
