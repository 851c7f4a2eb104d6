// Gives the core its way to the chain, and finds the contracts.

import { $DispatchError, type DispatchError } from 'dedot/codecs';
import { hexToU8a, u8aToHex } from 'dedot/utils';
import {
  type Address,
  connect,
  type Failure,
  type GameContract,
  type GameRef,
  type Kind,
  readSuite,
  tooPoor,
} from '../../generated/core';
import { store } from '../lib/store';
import { hashOf, readBlock } from './blocks';
import { ask, client } from './connection';
import { head, now } from './head';
import { site } from './site';
import { tariff } from './tariff';

export const TOO_POOR = tooPoor();

/** A runtime's error, by its name and in plain words. */
export function describe(error: DispatchError): Failure {
  const known = error.type === 'Module' ? client.registry.findErrorMeta(error) : undefined;
  const variant = error.type === 'Token' ? 'FundsUnavailable' : (known?.name ?? error.type);
  const reason =
    variant === 'ContractReverted'
      ? 'Something changed just before this arrived, so it did nothing.'
      : `The chain refused this. ${known?.docs[0]?.replaceAll('`', '') ?? ''}`.trim();
  return { variant, reason };
}

export async function balance(account: Address): Promise<bigint> {
  return (await ask(() => client.query.system.account(account))).data.free;
}

const properties = await ask(() => client.rpc.system_properties());

/** A chain with several tokens lists its own first. */
export const symbol = [properties.tokenSymbol ?? 'UNIT'].flat()[0] ?? '';

connect(
  {
    async call(name, input, block) {
      const at = block === undefined ? undefined : await hashOf(block);
      return hexToU8a(await ask(() => client.rpc.state_call(name, u8aToHex(input), at)));
    },
    describe: (error) => describe($DispatchError.tryDecode(error)),
    balance,
    events: async (block) => (await readBlock(await hashOf(block))).events,
    time: async (block) => (await readBlock(await hashOf(block))).time,
    best: async () => (await ask(() => client.rpc.chain_getHeader()))?.number ?? head.get().number,
    tariff,
    now,
  },
  symbol,
  [properties.tokenDecimals ?? 12].flat()[0] ?? 0,
);

export const suite = await readSuite(site.manager);

/** The games' contracts, as the pages were last told of them. */
export const gameContracts = store(suite.gameContracts);

/** For when the deployment may have been upgraded. */
export async function rereadSuite(): Promise<void> {
  gameContracts.set(Object.assign(suite, await readSuite(site.manager)).gameContracts);
}

function contractsOf(kind: Kind): GameContract[] {
  return suite.gameContracts.filter((gameContract) => gameContract.kind === kind);
}

/** The contract at which new games of a kind are played. */
export function contractOf(kind: Kind): GameContract | undefined {
  return contractsOf(kind).findLast((gameContract) => gameContract.listing === 'active');
}

/** A game's address in the app. A kind's second contract is `chess-2`, so no link ever changes its meaning. */
export function pathOf({ kind, contract, id }: GameRef): string {
  const edition = contractsOf(kind).findIndex((gameContract) => gameContract.contract === contract) + 1;
  return `/${kind}${edition > 1 ? `-${edition}` : ''}/${id}`;
}

/** The game at such an address. */
export function gameAt(name: string, number: string): GameRef | undefined {
  const id = /^[1-9]\d{0,8}$/.test(number) ? Number(number) : undefined;
  const gameRefs = id ? suite.gameContracts.map(({ kind, contract }) => ({ kind, contract, id })) : [];
  return gameRefs.find((gameRef) => pathOf(gameRef) === `/${name}/${number}`);
}
