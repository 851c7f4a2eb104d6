// Gives the core its way to the chain, and finds the contracts.

import { $DispatchError, type DispatchError } from 'dedot/codecs';
import { type HexString, hexToU8a, u8aToHex } from 'dedot/utils';
import {
  type Address,
  connect,
  type Failure,
  type GameContract,
  type GameRef,
  type Kind,
  type Reader,
  readSuite,
  type Suite,
  tooPoor,
} from '../../generated/core';
import { gameName, others } from '../games/names';
import { store } from '../lib/store';
import { hashOf, readBlock } from './blocks';
import { ask } from './connection';
import { pathAmong } from './editions';
import { head, now } from './head';
import { recall } from './recall';
import type { Runtime } from './runtime';
import { site } from './site';
import { readAccount, readState } from './state';
import { currentRuntime, tariff } from './tariff';

export const TOO_POOR = tooPoor();

/** A runtime's error, by its name and in plain words. */
export function describe(error: DispatchError, runtime?: Runtime): Failure {
  const known = error.type === 'Module' ? runtime?.registry.findErrorMeta(error) : undefined;
  const variant = error.type === 'Token' ? 'FundsUnavailable' : (known?.name ?? error.type);
  const reason =
    variant === 'ContractReverted'
      ? 'Something changed just before this arrived, so it did nothing.'
      : `The chain refused this. ${known?.docs[0]?.replaceAll('`', '') ?? ''}`.trim();
  return { variant, reason };
}

export async function balance(account: Address): Promise<bigint> {
  return (await readAccount(account)).data.free;
}

export const { symbol } = site.token;

/** The runtime that the last dry run went by. */
let rehearsed: Runtime | undefined;

export const reader: Reader = {
  async view(name, input, block) {
    const at = block === undefined ? undefined : await hashOf(block);
    return hexToU8a(await readState<HexString>(at, 'state_call', name, u8aToHex(input)));
  },
  async rehearse(name, input) {
    const [output, runtime] = await Promise.all([
      ask<HexString>('state_call', name, u8aToHex(input)),
      currentRuntime(),
    ]);
    rehearsed = runtime;
    return hexToU8a(output);
  },
  describe: (error) => describe($DispatchError.tryDecode(error), rehearsed),
  balance,
  events: async (block) => (await readBlock(await hashOf(block))).events,
  recall,
  time: async (block) => (await readBlock(await hashOf(block))).time,
  best: () => head.get().number,
  tariff,
  now,
};

connect(reader, symbol, site.token.decimals);

export const suite: Suite = site.suite
  ? {
      manager: site.manager,
      registry: site.suite.registry,
      gameContracts: site.suite.games,
      others: site.suite.others ?? [],
      tournament: site.suite.tournament ?? undefined,
    }
  : await readSuite(site.manager);

others.push(...suite.others);

/** The games' contracts, as the pages were last told of them. */
export const gameContracts = store(suite.gameContracts);

/** For when the deployment may have been upgraded. */
export async function rereadSuite(): Promise<void> {
  Object.assign(suite, await readSuite(site.manager));
  others.splice(0, others.length, ...suite.others);
  gameContracts.set(suite.gameContracts);
}

/** A contract that the manager lists. Of that of tournaments, `kind` and `listing` say nothing. */
export interface ListedContract extends GameContract {
  name: string;
  holdsTournaments?: boolean;
}

/** Each contract of a suite that takes stakes. */
export function listedIn({ gameContracts, others, tournament }: Suite): ListedContract[] {
  const games = [...gameContracts, ...others.map((it) => ({ ...it, kind: 'other' as const }))];
  const events = { kind: 'other', listing: 'active', name: 'Tournaments', holdsTournaments: true } as const;
  return [
    ...games.map((it) => ({ ...it, name: gameName(it) })),
    ...(tournament ? [{ ...events, contract: tournament }] : []),
  ];
}

function contractsOf(kind: Kind): GameContract[] {
  return suite.gameContracts.filter((gameContract) => gameContract.kind === kind);
}

/** The contract at which new games of a kind are played. */
export function contractOf(kind: Kind): GameContract | undefined {
  return contractsOf(kind).findLast((gameContract) => gameContract.listing === 'active');
}

/** The page of a game's contract. That of another duel has a number from its name's second contract on. */
export function hallOf({ kind, contract }: Pick<GameRef, 'kind' | 'contract'>): string {
  const { name } = suite.others.find((other) => other.contract === contract) ?? {};
  const edition = suite.others.filter((other) => other.name === name).findIndex((other) => other.contract === contract);
  return name ? `/${name}${edition > 0 ? `.${edition + 1}` : ''}` : `/${kind}`;
}

export const pathOf = (gameRef: GameRef): string =>
  gameRef.kind === 'other' ? `${hallOf(gameRef)}/${gameRef.id}` : pathAmong(suite.gameContracts, gameRef);

/** The game at such an address. */
export function gameAt(name: string, number: string): GameRef | undefined {
  const id = /^[1-9]\d{0,8}$/.test(number) ? Number(number) : undefined;
  const all = [...suite.gameContracts, ...suite.others.map(({ contract }) => ({ kind: 'other' as const, contract }))];
  const gameRefs = id ? all.map(({ kind, contract }) => ({ kind, contract, id })) : [];
  return gameRefs.find((gameRef) => pathOf(gameRef) === `/${name}/${number}`);
}
