// Which move a tap or a drag of cards stands for. It touches no page.

import type { Shift } from '../../../generated/core';

/** The places, as the core numbers them. */
export const COLUMNS = [0, 1, 2, 3, 4, 5, 6];
export const PILES = [7, 8, 9, 10];
export const DECK = 11;

/** A drag moves just the `count` of cards that it carries, and taps as many as fit. Any pile stands for the right one. */
export function shiftFor(shifts: Shift[], from: number, to: number, count?: number): Shift | undefined {
  const own = shifts.filter((shift) => shift.from === from && shift.count === (count ?? shift.count));
  return own.find((shift) => shift.to === to) ?? own.find((shift) => PILES.includes(to) && PILES.includes(shift.to));
}
