// Reading a table.

import type { Address, Table } from '../../generated/core';

export function seatOf(table: Table, wallet?: Address): number | undefined {
  const seat = table.seats.findIndex((taken) => taken.wallet === wallet);
  return seat < 0 ? undefined : seat;
}
