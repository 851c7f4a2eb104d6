// What a game waits for, kept up with the clock.

import { useMemo } from 'react';
import { type Address, type Game, type Outlook, outlook } from '../../generated/core';
import { sentMoves } from '../account/send';
import { useAddress } from '../account/wallet';
import { pathOf } from '../chain/suite';
import { useHasPassed } from '../chain/time';
import { useStore } from '../lib/store';
import { seatOf } from './seats';

export interface Prospect extends Outlook {
  /** Whether the deadline has passed. */
  isLate: boolean;
  isMyTurn: boolean;
  /** Whether the game waits for a move of the wallet's that is on its way. */
  isSent: boolean;
}

/** For a wallet, which is the connected one unless it is named. */
export function useOutlook(game: Game, other?: Address): Prospect {
  const connected = useAddress();
  const wallet = other ?? connected;
  const isLate = useHasPassed(game.table.deadline);
  const hasMoved = useStore(sentMoves).includes(`${wallet} ${pathOf(game.gameRef)}`);
  return useMemo(() => {
    const due = outlook(game, wallet);
    const seat = seatOf(game.table, wallet);
    const isAwaited = seat !== undefined && due.seats.includes(seat);
    return { ...due, isLate, isMyTurn: isAwaited && !hasMoved, isSent: isAwaited && hasMoved };
  }, [game, wallet, isLate, hasMoved]);
}
