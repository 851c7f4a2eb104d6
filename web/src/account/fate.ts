// What the blocks say of a transaction. A stake is given up only on the word of final ones: it may then be
// signed anew, and a fork must not bring back the first.

import type { BlockHash } from 'dedot/codecs';
import type { HexString } from 'dedot/utils';
import { type Address, gameOf, type Spot, type Venue } from '../../generated/core';
import { hashOf, readBlock } from '../chain/blocks';
import { ask, client } from '../chain/connection';
import { head } from '../chain/head';
import { settled } from '../chain/settled';
import { describe } from '../chain/suite';

export interface Signed {
  extrinsic: HexString;
  signer: Address;
  nonce: number;
  /** The first and the last block that can have it. */
  blocks: [number, number];
  /** The runtime for which it was signed. */
  specVersion: number;
  /** Whether it puts money in. Anything else is judged by the best block, as a clock may be running. */
  isStake?: boolean;
}

export interface Finding {
  /** Why it did nothing. */
  failure?: string;
  /** Whether it never reached a block, for a reason that signing it anew may mend. */
  isOvertaken?: boolean;
  /** The game that it made or joined. */
  spot?: Spot;
  /** The block that has it, until that is known to be final. */
  block?: { number: number; hash: BlockHash };
}

type Sought = Signed & { venue?: Pick<Venue, 'kind' | 'contract'> };

export const OVERTAKEN: Finding = {
  failure: 'It did not reach the chain in time, and did nothing.',
  isOvertaken: true,
};

const UNKNOWN: Finding = { failure: 'The node no longer knows what became of it. Look at your games and balance.' };

async function isUsed({ signer, nonce }: Signed, at: BlockHash): Promise<boolean> {
  return (await ask(async () => (await client.at(at)).query.system.account(signer))).nonce > nonce;
}

/** Whether a block, or else the best, has a later runtime than a transaction was signed for. */
export async function isOutlived({ specVersion }: Signed, at?: BlockHash): Promise<boolean> {
  return (await ask(() => client.rpc.state_getRuntimeVersion(at))).specVersion > specVersion;
}

async function search(sought: Sought, newest: number, find: (number: number) => Promise<BlockHash | undefined>) {
  const { extrinsic, blocks, venue } = sought;
  for (let number = Math.min(newest, blocks[1]); number >= blocks[0]; number--) {
    const hash = await find(number);
    const body = hash && (await ask(() => client.rpc.chain_getBlock(hash)));
    const place = body?.block.extrinsics.indexOf(extrinsic) ?? -1;
    if (body && place < 0) continue;
    const read = hash && body && (await readBlock(hash).catch(() => undefined));
    if (!read) return UNKNOWN;
    const failure = read.failures.get(place);
    const own = read.events.filter((event) => event.place === place);
    const id = venue && gameOf(own, venue.contract);
    const spot = venue && id ? { kind: venue.kind, contract: venue.contract, id } : undefined;
    return { failure: failure && describe(failure), spot, block: { number, hash } };
  }
}

/** What the blocks so far say of a transaction. */
export async function look(sought: Sought): Promise<Finding | undefined> {
  const best = head.get();
  const judge = sought.isStake ? settled.get() : best;
  const found = (await isUsed(sought, best.hash)) ? await search(sought, best.number, hashOf) : undefined;
  if (found && (!found.failure || (found.block?.number ?? 0) > judge.number)) return found;
  if (await isUsed(sought, judge.hash)) {
    // What was kept of the blocks may be from before a fork.
    const lasting = await search(sought, judge.number, (number) => ask(() => client.rpc.chain_getBlockHash(number)));
    return { ...(lasting ?? OVERTAKEN), block: undefined };
  }
  return judge.number >= sought.blocks[1] || (await isOutlived(sought, judge.hash)) ? OVERTAKEN : undefined;
}
