// Reading blocks. What is asked about a block cannot change, so it is asked once.

import type { FrameSystemEventRecord } from 'dedot/chaintypes';
import type { BlockHash, DispatchError } from 'dedot/codecs';
import type { HexString } from 'dedot/utils';
import type { Event } from '../../generated/core';
import { ask, type Refusal } from './connection';
import type { Runtime, Version } from './runtime';
import { firstRuntime, knownRuntime, runtimeOf } from './runtimes';

export interface Block {
  time: number;
  /** The contracts' events, each with the place of its transaction. */
  events: (Event & { place?: number })[];
  /** Why transactions failed, by their places. */
  failures: Map<number, DispatchError>;
  /** All its events, in hex. */
  raw: string;
  /** The runtime that ran it. */
  runtime: Runtime;
}

const MOST_KEPT = 2_000;

const hashes = new Map<number, BlockHash>();
const answers = new Map<string, Promise<unknown>>();

function keep<K, V>(kept: Map<K, V>, key: K, value: V): V {
  if (kept.size >= MOST_KEPT) kept.delete(kept.keys().next().value as K);
  kept.set(key, value);
  return value;
}

function once<T>(key: string, read: () => Promise<T>): Promise<T> {
  const answer = answers.get(key) ?? keep(answers, key, read());
  answer.catch(() => answers.delete(key));
  return answer as Promise<T>;
}

/** Makes a request whose last argument is a block. */
export function askAt<T>(block: BlockHash, method: string, ...params: unknown[]): Promise<T> {
  const plainly = (error: Refusal) => {
    // Its code differs from one node to the next.
    throw /State already discarded/.test(error.message + error.data) ? new Error('the node has pruned it') : error;
  };
  return once(`${block} ${method} ${params}`, () => ask<T>(method, ...params, block).catch(plainly));
}

export function noteHash(number: number, hash: BlockHash): void {
  keep(hashes, number, hash);
}

/** For when the best chain may have become another. */
export function forgetHashes(): void {
  hashes.clear();
}

/** The hash of a block of the best chain, if it has been noted. */
export const notedHash = (number: number): BlockHash | undefined => hashes.get(number);

export async function hashOf(number: number): Promise<BlockHash> {
  const hash = hashes.get(number) ?? (await ask<BlockHash | undefined>('chain_getBlockHash', number));
  if (!hash) throw new Error(`the node has no block ${number}`);
  return hash;
}

/** The runtime that runs the block after this one. */
export async function runtimeAfter(block: BlockHash): Promise<Runtime> {
  const [version] = await Promise.all([askAt<Version>(block, 'state_getRuntimeVersion'), firstRuntime]);
  return runtimeOf(version, block);
}

export const readBlock = (hash: BlockHash): Promise<Block> => once(hash, () => fetchBlock(hash));

/** The runtime that ran a block. One that has just come is already in the state of the block before its first. */
async function runtimeIn(hash: BlockHash, specVersion?: number): Promise<Runtime> {
  const runtime = await (knownRuntime(specVersion ?? -1) ?? runtimeAfter(hash));
  if (runtime.runtimeVersion.specVersion === specVersion) return runtime;
  const { number, parentHash } = await askAt<{ number: string; parentHash: BlockHash }>(hash, 'chain_getHeader');
  return Number(number) === 0 ? runtime : runtimeAfter(parentHash);
}

async function fetchBlock(hash: BlockHash): Promise<Block> {
  const first = await firstRuntime;
  const [upgrade, now] = [first.entry('system', 'lastRuntimeUpgrade'), first.entry('timestamp', 'now')];
  const [raw, version, time] = await Promise.all(
    [first.entry('system', 'events'), upgrade, now].map((entry) =>
      askAt<HexString | undefined>(hash, 'state_getStorage', entry.encodeKey()),
    ),
  );
  const runtime = await runtimeIn(hash, upgrade.decodeValue(version)?.specVersion);
  const records: FrameSystemEventRecord[] = runtime.entry('system', 'events').decodeValue(raw);
  const block: Block = {
    time: Number(now.decodeValue(time)),
    events: [],
    failures: new Map(),
    raw: raw ?? '',
    runtime,
  };
  for (const { event, phase, topics } of records) {
    const place = phase.type === 'ApplyExtrinsic' ? phase.value : undefined;
    if (runtime.events.contracts.ContractEmitted.is(event)) {
      const { contract, data } = event.palletEvent.data;
      const digits = topics.map((topic) => topic.slice(2));
      block.events.push({ contract: contract.address(42), topics: digits, data: data.slice(2), place });
    } else if (runtime.events.system.ExtrinsicFailed.is(event) && place !== undefined) {
      block.failures.set(place, event.palletEvent.data.dispatchError);
    }
  }
  return block;
}
