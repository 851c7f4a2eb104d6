// Reading the state of the newest block that is known.

import type { BlockHash } from 'dedot/codecs';
import type { Address } from '../../generated/core';
import { announced } from './announcements';
import { askAt } from './blocks';
import { head } from './head';
import { firstRuntime } from './runtimes';

const MOST_NOTED = 24;

/** The reads that have been made for the actions under way. */
const noted = new Map<string, [string, ...unknown[]]>();
let actions = 0;
let hasSent = false;

/** Makes a request whose last argument is a block, of that one or else of the head. */
export function readState<T>(block: BlockHash | undefined, method: string, ...params: unknown[]): Promise<T> {
  if (!block && actions > 0 && noted.size < MOST_NOTED) noted.set(`${method} ${params}`, [method, ...params]);
  return askAt(block ?? head.get().hash, method, ...params);
}

/** Runs an action. Once it has sent something, what it read is asked of each new block at once, as it will be needed. */
export async function acting<T>(action: () => Promise<T>): Promise<T> {
  actions++;
  try {
    return await action();
  } finally {
    if (--actions === 0) noted.clear();
    hasSent &&= actions > 0;
  }
}

export function noteSending(): void {
  hasSent = actions > 0;
}

let timer: ReturnType<typeof setTimeout>;

announced.subscribe(() => {
  const readAhead = () => {
    const reads = hasSent ? [...noted.values(), ['chain_getBlock'] as const] : [];
    for (const [method, ...params] of reads) askAt(announced.get().hash, method, ...params).catch(() => undefined);
  };
  // A page that wakes hears of many blocks at once.
  clearTimeout(timer);
  timer = setTimeout(readAhead);
});

export async function readStorage<T>(pallet: string, name: string, key: unknown, block?: BlockHash): Promise<T> {
  const entry = (await firstRuntime).entry(pallet, name);
  return entry.decodeValue(await readState(block, 'state_getStorage', entry.encodeKey(key)));
}

export function readAccount(address: Address, block?: BlockHash) {
  return readStorage<{ nonce: number; providers: number; data: { free: bigint } }>('system', 'account', address, block);
}
