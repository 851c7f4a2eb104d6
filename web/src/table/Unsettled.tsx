// Says so while a fork could still undo a game's stakes or its payout.

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type Game, readUnsettled } from '../../generated/core';
import { settled } from '../chain/announcements';
import { head } from '../chain/head';
import { useStore } from '../lib/store';

export function Unsettled({ game }: { game: Game }) {
  const { gameRef, table } = game;
  const { number } = useStore(settled);
  const isBehind = number < useStore(head).number;
  const { data } = useQuery({
    queryKey: ['unsettled', gameRef.contract, gameRef.id, table.stage, table.seats.length, number],
    queryFn: async () => (await readUnsettled(game, number)) ?? '',
    enabled: isBehind,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return isBehind && data ? <small role="status">{data}</small> : undefined;
}
