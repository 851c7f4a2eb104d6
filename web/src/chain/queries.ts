// What the pages read. Nothing polls: each new block says what has to be read again.

import { keepPreviousData, QueryClient, type QueryKey, queryOptions } from '@tanstack/react-query';
import type { Address, Game, GameContract, GameRef } from '../../generated/core';
import * as core from '../../generated/core';
import { head } from './head';
import { fromContracts, readList } from './lists';
import { recallAwards } from './recall';
import { site } from './site';
import type { Filter } from './siteIndex';
import { listedIn, rereadSuite, suite } from './suite';

export const queries = new QueryClient({
  // A device with no internet may still reach its node, and a lost connection is waited for.
  defaultOptions: {
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: 1, retryDelay: 300, networkMode: 'always' },
  },
});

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
    queryFn: async () => (await recallAwards(gameRef.contract, gameRef.id)) ?? core.readAwards(suite.registry, gameRef),
  });

/** So many games of a list. What is on show stays while more are read. */
export const listQuery = (filter: Filter, count?: number) =>
  queryOptions({
    queryKey: [
      ...(filter.player && filter.status !== 'invited' ? ['wallet', filter.player, 'games'] : ['lists']),
      filter,
      count,
    ],
    queryFn: () => readList(filter, count),
    placeholderData: keepPreviousData,
  });

export const termsQuery = (gameContract: GameContract) =>
  queryOptions({ queryKey: ['terms', gameContract.contract], queryFn: () => core.readTerms(gameContract) });

export const wiringQuery = queryOptions({
  queryKey: ['terms', suite.manager],
  queryFn: async () => {
    const listed = await core.readSuite(suite.manager);
    return { ...(await core.readWiring(listed)), contracts: listedIn(listed) };
  },
});

const ofWallet = <T>(wallet: Address, key: unknown[], queryFn: () => Promise<T>) =>
  queryOptions({ queryKey: ['wallet', wallet, ...key], queryFn });

export const fundsQuery = (wallet: Address) => ofWallet(wallet, ['funds'], () => core.readFunds(suite.manager, wallet));

/** What each listed contract holds for a wallet, where that is anything. */
export const creditsQuery = (wallet: Address) =>
  ofWallet(wallet, ['credits'], async () => {
    const credits = listedIn(suite).map(async (it) => ({ ...it, amount: await core.readCredit(it.contract, wallet) }));
    return (await Promise.all(credits)).filter(({ amount }) => amount > 0n);
  });

export const profileQuery = (wallet: Address) =>
  ofWallet(wallet, ['profile'], () => core.readProfile(suite.registry, wallet));

/** The games that need looking after. A stake may hang on that, so no index's word is taken for it. */
export const dueQuery = (player: Address) =>
  ofWallet(player, ['games', 'due'], () => fromContracts({ status: 'due', player }));

/** As they are this moment. */
export async function readGamesUnderWay(player: Address): Promise<Game[]> {
  return (await fromContracts({ status: 'due', player })).games.filter(({ table }) => !table.end);
}

export const cratesQuery = (wallet: Address, { contract }: Pick<GameContract, 'contract'>) =>
  ofWallet(wallet, ['crates', contract], () =>
    core.readCrates(contract, wallet, site.suite?.games.find((game) => game.contract === contract)?.crates),
  );

export const bestsQuery = (wallet: Address, gameContract: GameContract) =>
  ofWallet(wallet, ['bests', gameContract.contract], () => core.readBests(gameContract.contract, wallet));

/** So many of the newest tournaments: a wallet's that had not ended by some moment, or else all that are on. */
export const tournamentsQuery = (most: number, wallet?: Address, since = 0) =>
  queryOptions({
    queryKey: wallet ? ['wallet', wallet, 'tournaments', most, since] : ['lists', 'tournaments', most],
    queryFn: async () =>
      suite.tournament ? [...(await core.readTournaments(suite.tournament, wallet, since, most))] : [],
    placeholderData: keepPreviousData,
  });

/** Reads again all that has a key beginning like this. A read that is under way may be from before the change. */
export async function refresh(...queryKey: QueryKey): Promise<void> {
  await queries.cancelQueries({ queryKey });
  await queries.invalidateQueries({ queryKey });
}

/** Like `refresh`, for what a block has changed. It lets a read end first, or on a busy site none ever would. */
export function refreshInTurn(...key: QueryKey): void {
  for (const { promise, queryKey } of queries.getQueryCache().findAll({ queryKey: key })) {
    const again = () => queries.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false });
    void Promise.allSettled([promise]).then(again);
  }
}

head.subscribe(() => {
  const { events } = head.get();
  if (events === 'unknown') {
    refreshInTurn();
    return void rereadSuite().catch(() => undefined);
  }
  const stale = new Map<string, QueryKey>();
  const mark = (...key: QueryKey) => stale.set(key.join(), key);
  for (const { contract, id, isSeating, isAward, isListing, wallets } of core.touches(events)) {
    if (id === undefined) mark('terms', contract);
    else mark('game', contract, id);
    if (isSeating) mark('lists');
    // A tournament's next step hangs on the tables of its game.
    if (isSeating && suite.tournament) mark('game', suite.tournament);
    const seats = (isSeating && queries.getQueryData<Game>(['game', contract, id])?.table.seats) || [];
    for (const { wallet } of seats) mark('wallet', wallet, 'games');
    if (isListing) rereadSuite().catch(() => undefined);
    if (isAward) mark('leaderboard');
    for (const wallet of wallets) mark('wallet', wallet);
  }
  for (const key of stale.values()) refreshInTurn(...key);
});

/** The shortest halt that is looked for, in milliseconds. */
const HALT_MS = 3_000;

let last = head.get();
/** For how long the chain has been halted, less what later blocks have made up. */
let halted = 0;

// A halt moves deadlines with no event, and so does each later block until the halt is banked.
head.subscribe(async () => {
  const [blocks, passed] = [head.get().number - last.number, last.time && head.get().time - last.time];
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
