// What a game waits for, kept up with the clock.

import { useMemo } from 'react';
import { type Game, type Outlook, outlook } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { useHasPassed } from '../chain/time';
import { seatOf } from './seats';

export interface Prospect extends Outlook {
  /** Whether the deadline has passed. */
  isLate: boolean;
  isMyTurn: boolean;
}

export function useOutlook(game: Game): Prospect {
  const wallet = useAddress();
  const isLate = useHasPassed(game.table.deadline);
  return useMemo(() => {
    const due = outlook(game, wallet);
    const seat = seatOf(game.table, wallet);
    return { ...due, isLate, isMyTurn: seat !== undefined && due.seats.includes(seat) };
  }, [game, wallet, isLate]);
}
