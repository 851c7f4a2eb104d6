// The newest block that no fork can replace.

import { $Header, type BlockHash, type Header } from 'dedot/codecs';
import { store } from '../lib/store';
import { ask, client, online } from './connection';

export const settled = store<{ number: number; hash: BlockHash }>({ number: 0, hash: client.genesisHash });

function follow(header: Header | undefined): void {
  if (!header || header.number <= settled.get().number) return;
  settled.set({ number: header.number, hash: client.registry.hashAsHex($Header.tryEncode(header)) });
}

const catchUp = () =>
  ask(async () => client.rpc.chain_getHeader(await client.rpc.chain_getFinalizedHead())).then(follow);

await Promise.all([catchUp(), ask(() => client.rpc.chain_subscribeFinalizedHeads(follow))]);
online.subscribe(() => online.get() && catchUp().catch(() => undefined));
