// Reading a table.

import type { Address, Game, Table } from '../../generated/core';
import { now } from '../chain/head';

export function seatOf(table: Table, wallet?: Address): number | undefined {
  const seat = table.seats.findIndex((taken) => taken.wallet === wallet);
  return seat < 0 ? undefined : seat;
}

export const potOf = ({ seats }: Table): bigint => seats.reduce((sum, { stake }) => sum + stake, 0n);

/** Whether a wallet, or with none a newcomer, can take a seat. */
export function isFreeFor({ table, capacity }: Game, wallet?: Address): boolean {
  const isWelcome = table.invited.length === 0 || table.invited.some((guest) => guest === wallet);
  const isOpen = table.stage === 'open' && now() < table.deadline && table.seats.length < capacity;
  return isOpen && isWelcome && seatOf(table, wallet) === undefined;
}
