// What is read of a listed contract that is none of ours. Each has queries of its own, which may fail alone.

import { queryOptions } from '@tanstack/react-query';
import { type Address, type GameContract, isDuel, type Other, readGame, readGamesOf } from '../../../generated/core';

/** So many of a wallet's newest games there are looked at. */
const RECENT = 10;

export const gameContractOf = ({ contract, listing }: Other): GameContract => ({ kind: 'other', contract, listing });

export const duelQuery = ({ contract }: Other) =>
  queryOptions({ queryKey: ['duel', contract], queryFn: () => isDuel(contract) });

export const ownGamesQuery = (other: Other, wallet?: Address) =>
  queryOptions({
    queryKey: ['wallet', wallet, 'games', other.contract],
    async queryFn() {
      const entries = wallet ? (await readGamesOf(gameContractOf(other), wallet, RECENT)).entries : [];
      return Promise.all(entries.slice(0, RECENT).map(({ gameRef }) => readGame(gameRef)));
    },
  });
