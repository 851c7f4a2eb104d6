// A wallet's games, at every contract.

import { useQuery } from '@tanstack/react-query';
import type { Address, Kind } from '../../generated/core';
import type { Listed } from '../chain/lists';
import { listQuery } from '../chain/queries';
import { pathOf } from '../chain/suite';

/** All that need looking after, with those under way first, and then so many of the last to end. */
export function useGamesOf(
  player: Address | undefined,
  count: number,
  game?: Kind,
): { games: Listed[]; hasMore: boolean } {
  const enabled = player !== undefined;
  const due = useQuery({ ...listQuery({ status: 'due', player, game }), enabled, placeholderData: undefined });
  const ended = useQuery({ ...listQuery({ status: 'ended', player, game }, count), enabled });
  // The two lists are read at different moments, and an end is the later news.
  const all = [...(due.data?.games ?? []), ...(ended.data?.games ?? [])];
  const own = all.filter(({ table }) => table.seats.some((seat) => seat.wallet === player));
  const games = [...new Map(own.map((game) => [pathOf(game.gameRef), game])).values()];
  const end = ({ table }: Listed) => table.end?.at ?? Number.MAX_SAFE_INTEGER;
  return { games: games.sort((a, b) => end(b) - end(a)), hasMore: ended.data?.hasMore ?? false };
}
