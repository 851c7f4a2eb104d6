// Reading a table.

import type { Address, Game, Table } from '../../generated/core';
import { now } from '../chain/head';

export function seatOf(table: Table, wallet?: Address): number | undefined {
  const seat = table.seats.findIndex((taken) => taken.wallet === wallet);
  return seat < 0 ? undefined : seat;
}
