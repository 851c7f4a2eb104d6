// A wallet's games, at every contract.

import { useQueries } from '@tanstack/react-query';
import type { Address, Entry } from '../../generated/core';
import { useWalletsHere } from '../account/wallet';
import type { Tended } from '../chain/history';
import { gamesQuery, ownGamesQuery } from '../chain/queries';
import { suite } from '../chain/suite';
import { seatOf } from './seats';

/** Those under way come first, and then the others from the last to end. */
export function useGamesOf(wallet: Address | undefined): { entries: Tended[]; isPending: boolean } {
  const query = useWalletsHere().includes(wallet ?? '') ? ownGamesQuery : gamesQuery;
  const lists = useQueries({
    queries: wallet ? suite.gameContracts.map((gameContract) => query(wallet, gameContract)) : [],
  });
  const end = ({ table }: Entry) => table.end?.at ?? Number.MAX_SAFE_INTEGER;
  const entries = lists.flatMap(({ data = [] }) => data).filter(({ table }) => seatOf(table, wallet) !== undefined);
  return { entries: entries.sort((a, b) => end(b) - end(a)), isPending: lists.some((list) => list.isPending) };
}
