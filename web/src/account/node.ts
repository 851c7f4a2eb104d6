// What the engine asks of the node in order to send.
import type { BlockHash } from 'dedot/codecs';
import type { Address, Found, Node } from '../../generated/core';
import { settled } from '../chain/announcements';
import { askAt, notedHash, readBlock } from '../chain/blocks';
import { ask } from '../chain/connection';
import { head } from '../chain/head';
import type { Version } from '../chain/runtime';
import { noteSending, readAccount } from '../chain/state';
import { describe } from '../chain/suite';
import { store, until } from '../lib/store';
import { record } from './journal';
import { sign } from './sign';

/** For how long after it has come with a dry run a nonce is taken for the next. */
const NONCE_HOLDS_MS = 1_000;

/** It counts the changes of the best block and of the newest final one. */
const changes = store(0);
for (const tip of [head, settled]) tip.subscribe(() => changes.set(changes.get() + 1));

const bare = ({ number, hash }: { number: number; hash: string }) => ({ number, hash: hash.slice(2) });

async function find(hash: string, extrinsic: string): Promise<Found> {
  const body = await askAt<{ block: { extrinsics: string[] } } | undefined>(`0x${hash}`, 'chain_getBlock');
  if (!body) return 'pruned';
  const place = body.block.extrinsics.indexOf(`0x${extrinsic}`);
  if (place < 0) return 'absent';
  const block = await readBlock(`0x${hash}`).catch(() => undefined);
  if (!block) return 'untold';
  const failure = block.failures.get(place);
  if (failure) return { failed: describe(failure, block.runtime) };
  return { succeeded: block.events.filter((event) => event.place === place) };
}

async function hash(number: number): Promise<string | undefined> {
  const final = settled.get();
  // Word of a final block can come before that of its branch.
  const isOnBranch = final.number <= head.get().number && (notedHash(final.number) ?? final.hash) === final.hash;
  return ((isOnBranch && notedHash(number)) || (await ask<BlockHash | undefined>('chain_getBlockHash', number)))?.slice(
    2,
  );
}

let foreseen: { account: Address; nonce: Promise<number>; at: number } | undefined;

function nextNonce(account: Address): Promise<number> {
  const known =
    foreseen?.account === account && performance.now() - foreseen.at < NONCE_HOLDS_MS ? foreseen : undefined;
  foreseen = undefined;
  return known?.nonce ?? ask('system_accountNextIndex', account);
}

export const node: Node = {
  tips: () => ({ best: bare(head.get()), settled: bare(settled.get()), time: head.get().time }),
  hash,
  find,
  async nonceAfter(hash, account) {
    const { nonce, providers } = await readAccount(account, `0x${hash}`);
    return providers > 0 ? nonce : undefined;
  },
  nextNonce,
  foreseeNonce(account) {
    const asked = { account, nonce: ask<number>('system_accountNextIndex', account), at: Number.POSITIVE_INFINITY };
    foreseen = asked;
    void Promise.allSettled([asked.nonce]).then(() => Object.assign(asked, { at: performance.now() }));
  },
  specVersion: async (hash) => (await askAt<Version>(`0x${hash}`, 'state_getRuntimeVersion')).specVersion,
  sign,
  broadcast(extrinsic) {
    foreseen = undefined;
    noteSending();
    return ask('author_submitExtrinsic', `0x${extrinsic}`).then(
      () => undefined,
      ({ code = 0, message = '', data = '' }) => ({ code, message, detail: String(data) }),
    );
  },
  pause(millis) {
    const seen = changes.get();
    return until(changes, (count) => count !== seen, millis);
  },
  record,
};
