// Reading blocks. What is read is kept, as a game's past is walked again after each move.

import type { BlockHash, DispatchError } from 'dedot/codecs';
import type { Event } from '../../generated/core';
import { ask, client } from './connection';

export interface Block {
  time: number;
  /** The contracts' events, each with the place of its transaction. */
  events: (Event & { place?: number })[];
  /** Why transactions failed, by their places. */
  failures: Map<number, DispatchError>;
}

const MOST_KEPT = 4_000;

const hashes = new Map<number, BlockHash>();
const blocks = new Map<BlockHash, Promise<Block>>();

function keep<K, V>(kept: Map<K, V>, key: K, value: V): V {
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(key, value);
  return value;
}

export function noteHash(number: number, hash: BlockHash): void {
  keep(hashes, number, hash);
}

/** For when the best chain may have become another. */
export function forgetHashes(): void {
  hashes.clear();
}

export async function hashOf(number: number): Promise<BlockHash> {
  const hash = hashes.get(number) ?? (await ask(() => client.rpc.chain_getBlockHash(number)));
  if (!hash) throw new Error(`The node has no block ${number} yet.`);
  return keep(hashes, number, hash);
}

export function readBlock(hash: BlockHash): Promise<Block> {
  const reading = blocks.get(hash) ?? keep(blocks, hash, fetchBlock(hash));
  reading.catch(() => blocks.delete(hash));
  return reading;
}

async function fetchBlock(hash: BlockHash): Promise<Block> {
  const [records, time] = await ask(async () => {
    const { query } = await client.at(hash);
    return Promise.all([query.system.events(), query.timestamp.now()]);
  });
  const block: Block = { time: Number(time), events: [], failures: new Map() };
  for (const { event, phase, topics } of records) {
    const place = phase.type === 'ApplyExtrinsic' ? phase.value : undefined;
    if (client.events.contracts.ContractEmitted.is(event)) {
      const { contract, data } = event.palletEvent.data;
      const digits = topics.map((topic) => topic.slice(2));
      block.events.push({ contract: contract.address(42), topics: digits, data: data.slice(2), place });
    } else if (client.events.system.ExtrinsicFailed.is(event) && place !== undefined) {
      block.failures.set(place, event.palletEvent.data.dispatchError);
    }
  }
  return block;
}
