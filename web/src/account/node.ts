// What the engine asks of the node in order to send.
import type { Found, Node } from '../../generated/core';
import { readBlock } from '../chain/blocks';
import { ask, client } from '../chain/connection';
import { head } from '../chain/head';
import { settled } from '../chain/settled';
import { describe } from '../chain/suite';
import { store, until } from '../lib/store';
import { record } from './journal';
import { sign } from './sign';

/** It counts the changes of the best block and of the newest final one. */
const changes = store(0);
for (const tip of [head, settled]) tip.subscribe(() => changes.set(changes.get() + 1));

const bare = ({ number, hash }: { number: number; hash: string }) => ({ number, hash: hash.slice(2) });

async function find(hash: string, extrinsic: string): Promise<Found> {
  const body = await ask(() => client.rpc.chain_getBlock(`0x${hash}`));
  if (!body) return 'pruned';
  const place = body.block.extrinsics.indexOf(`0x${extrinsic}`);
  if (place < 0) return 'absent';
  const block = await readBlock(`0x${hash}`).catch(() => undefined);
  if (!block) return 'untold';
  const failure = block.failures.get(place);
  return failure ? { failed: describe(failure) } : { succeeded: block.events.filter((event) => event.place === place) };
}

export const node: Node = {
  tips: () => ({ best: bare(head.get()), settled: bare(settled.get()), time: head.get().time }),
  hash: async (number) => (await ask(() => client.rpc.chain_getBlockHash(number)))?.slice(2),
  find,
  async nonceAfter(hash, account) {
    const { nonce, providers } = await ask(async () => (await client.at(`0x${hash}`)).query.system.account(account));
    return providers > 0 ? nonce : undefined;
  },
  nextNonce: (account) => ask(() => client.rpc.system_accountNextIndex(account)),
  specVersion: async (hash) => (await ask(() => client.rpc.state_getRuntimeVersion(`0x${hash}`))).specVersion,
  sign,
  broadcast: (extrinsic) =>
    ask(() => client.rpc.author_submitExtrinsic(`0x${extrinsic}`)).then(
      () => undefined,
      ({ code = 0, message = '', data = '' }) => ({ code, message, detail: String(data) }),
    ),
  pause(millis) {
    const seen = changes.get();
    return until(changes, (count) => count !== seen, millis);
  },
  record,
};
