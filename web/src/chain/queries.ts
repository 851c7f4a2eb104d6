// What the pages read. Nothing polls: each new block says what has to be read again.

import { keepPreviousData, QueryClient, type QueryKey, queryOptions } from '@tanstack/react-query';
import type { Address, Game, GameContract, GameRef } from '../../generated/core';
import * as core from '../../generated/core';
import { head } from './head';
import { LISTED, readOwnGames } from './history';
import { rereadSuite, suite } from './suite';

export const queries = new QueryClient({
  // A device with no internet may still reach its node, and a lost connection is waited for.
  defaultOptions: {
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: 1, retryDelay: 300, networkMode: 'always' },
  },
});

/** How many of a contract's newest games are shown to spectators. */
const LATEST = 6;

export const gameQuery = (gameRef: GameRef) =>
  queryOptions({ queryKey: ['game', gameRef.contract, gameRef.id], queryFn: () => core.readGame(gameRef) });

/** Something that is read from a game's past. It stays on show while the next move's is read. */
export const pastQuery = <T>(name: string, game: Game, read: (game: Game) => Promise<T>) =>
  queryOptions({
    queryKey: [name, game.gameRef.contract, game.gameRef.id, game.step, game.table.stage, game.live?.bytes],
    queryFn: () => read(game),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

export const awardsQuery = (gameRef: GameRef) =>
  queryOptions({
    queryKey: ['awards', gameRef.contract, gameRef.id],
    queryFn: () => core.readAwards(suite.registry, gameRef),
  });

export const openQuery = (gameContract: GameContract) =>
  queryOptions({ queryKey: ['lists', gameContract.contract, 'open'], queryFn: () => core.readOpenGames(gameContract) });

export const latestQuery = (gameContract: GameContract) =>
  queryOptions({
    queryKey: ['lists', gameContract.contract, 'latest'],
    queryFn: () => core.readLatestGames(gameContract, LATEST),
  });

export const termsQuery = (gameContract: GameContract) =>
  queryOptions({ queryKey: ['terms', gameContract.contract], queryFn: () => core.readTerms(gameContract) });

export const wiringQuery = queryOptions({
  queryKey: ['terms', suite.manager],
  queryFn: async () => {
    const listed = await core.readSuite(suite.manager);
    return { ...(await core.readWiring(listed)), gameContracts: listed.gameContracts };
  },
});

export const leaderboardQuery = queryOptions({
  queryKey: ['leaderboard'],
  queryFn: () => core.readLeaderboard(suite.registry),
});

const ofWallet = <T>(wallet: Address, key: unknown[], queryFn: () => Promise<T>) =>
  queryOptions({ queryKey: ['wallet', wallet, ...key], queryFn });

export const fundsQuery = (wallet: Address) => ofWallet(wallet, ['funds'], () => core.readFunds(suite.manager, wallet));

export const creditsQuery = (wallet: Address) => ofWallet(wallet, ['credits'], () => core.readCredits(suite, wallet));

export const profileQuery = (wallet: Address) =>
  ofWallet(wallet, ['profile'], () => core.readProfile(suite.registry, wallet));

export const gamesQuery = (wallet: Address, gameContract: GameContract) =>
  ofWallet(wallet, ['games', gameContract.contract], async () => {
    const { entries } = await core.readGamesOf(gameContract, wallet, LISTED);
    return entries.map((entry) => ({ ...entry, needsCare: false }));
  });

/** For a wallet of this browser's. */
export const ownGamesQuery = (wallet: Address, gameContract: GameContract) =>
  ofWallet(wallet, ['own games', gameContract.contract], () => readOwnGames(gameContract, wallet));

/** As they are this moment, at every contract. */
export async function readGamesUnderWay(wallet: Address): Promise<core.Entry[]> {
  const lists = await Promise.all(suite.gameContracts.map((gameContract) => readOwnGames(gameContract, wallet)));
  return lists.flat().filter(({ table, needsCare }) => needsCare && !table.end);
}

export const cratesQuery = (wallet: Address, gameContract: Pick<GameContract, 'contract'>) =>
  ofWallet(wallet, ['crates', gameContract.contract], () => core.readCrates(gameContract.contract, wallet));

export const bestsQuery = (wallet: Address, gameContract: GameContract) =>
  ofWallet(wallet, ['bests', gameContract.contract], () => core.readBests(gameContract.contract, wallet));

/** Reads again all that has a key beginning like this. A read that is under way may be from before the change. */
export async function refresh(...queryKey: QueryKey): Promise<void> {
  await queries.cancelQueries({ queryKey });
  await queries.invalidateQueries({ queryKey });
}

head.subscribe(() => {
  const { events } = head.get();
  if (events === 'unknown') return void Promise.allSettled([refresh(), rereadSuite()]);
  const stale = new Map<string, QueryKey>();
  const mark = (...key: QueryKey) => stale.set(key.join(), key);
  for (const { contract, id, isSeating, isAward, isListing, wallets } of core.touches(events)) {
    if (id === undefined) mark('terms', contract);
    else mark('game', contract, id);
    if (isSeating) mark('lists', contract);
    if (isListing) rereadSuite().catch(() => undefined);
    if (isAward) mark('leaderboard');
    for (const wallet of wallets) mark('wallet', wallet);
  }
  for (const key of stale.values()) void refresh(...key);
});

/** The shortest halt that is looked for, in milliseconds. */
const HALT_MS = 3_000;

let last = head.get();
/** For how long the chain has been halted, less what later blocks have made up. */
let halted = 0;

// A halt moves deadlines with no event, and so does each later block until the halt is banked.
head.subscribe(async () => {
  const [blocks, passed] = [head.get().number - last.number, head.get().time - last.time];
  last = head.get();
  const contract = suite.gameContracts[0]?.contract;
  if (!contract || (halted === 0 && passed < HALT_MS)) return;
  const queryFn = async () => (await core.readBlockAllowance(contract)) ?? null;
  const allowance = await queries.fetchQuery({ queryKey: ['allowance'], queryFn }).catch(() => null);
  if (!allowance) return;
  const was = halted;
  halted = Math.max(0, halted + passed - blocks * allowance);
  if (halted !== was) await queries.invalidateQueries({ queryKey: ['game'] }, { cancelRefetch: false });
});
