// The blocks that the node announces. It drops a subscription that lags, and leaves the socket open, so a silence is checked.

import { $Header, type BlockHash } from 'dedot/codecs';
import { blake2AsHex } from 'dedot/utils';
import { type Readable, store, until } from '../lib/store';
import { ask, online, reconnect, subscribe } from './connection';

const SILENCE_MS = 10_000;
/** For how long the announcement of a block that the node has may be on its way. */
const GRACE_MS = 3_000;

export interface Announced {
  number: number;
  hash: BlockHash;
  parent?: BlockHash;
}

function read(json: unknown): Announced {
  const header = $Header.tryDecode(json);
  return { number: header.number, hash: blake2AsHex($Header.tryEncode(header)), parent: header.parentHash };
}

async function follow(method: string, news: string, poll: () => Promise<BlockHash>): Promise<Readable<Announced>> {
  const newest = store<Announced | undefined>(undefined);
  let timer: ReturnType<typeof setTimeout>;
  const check = async () => {
    clearTimeout(timer);
    timer = setTimeout(check, SILENCE_MS);
    const known = newest.get();
    if (!online.get() || (await poll().catch(() => known?.hash)) === known?.hash) return;
    await until(newest, (block) => block !== known, GRACE_MS);
    if (newest.get() === known) reconnect();
  };
  subscribe(method, news, (json) => {
    clearTimeout(timer);
    timer = setTimeout(check, SILENCE_MS);
    const block = read(json);
    if (block.hash !== newest.get()?.hash) newest.set(block);
  });
  timer = setTimeout(check, SILENCE_MS);
  document.addEventListener('visibilitychange', () => document.hidden || check());
  await until(newest, (block) => block !== undefined);
  return newest as Readable<Announced>;
}

/** The best block, and the newest that no fork can replace. */
export const [announced, settled] = await Promise.all([
  follow('chain_subscribeNewHeads', 'chain_newHead', () => ask('chain_getBlockHash')),
  follow('chain_subscribeFinalizedHeads', 'chain_finalizedHead', () => ask('chain_getFinalizedHead')),
]);
