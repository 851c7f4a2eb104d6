// The game that this tab waits for.

import type { Address } from '../../generated/core';
import { PREFIX, saved } from '../account/storage';
import { randomHex } from '../lib/bytes';
import { store } from '../lib/store';
import { want } from './line';

export interface Pursuit {
  code: string;
  wallet: Address;
  /** The house's fee, as the player was shown it. */
  feeBps: number;
}

export const pursuit = store<Pursuit | undefined>(undefined);

const KEPT = `${PREFIX}wish`;

/** The tab keeps its wish over a reload, but only while no stake of it can be on its way. */
export const keepPursuit = (wanted?: Pursuit): void => sessionStorage.setItem(KEPT, JSON.stringify(wanted ?? null));

export const keptPursuit = (): Pursuit | null => JSON.parse(sessionStorage.getItem(KEPT) ?? 'null');

export function stopWaiting(): void {
  keepPursuit(undefined);
  pursuit.set(undefined);
  want(null);
}

const lastSeat = saved('last-seat', '');
lastSeat.subscribe(() => pursuit.get() && stopWaiting());

/** Ends the wait of every tab, as the player sits down elsewhere and must not be seated twice. */
export const stopAllWaiting = (): void => lastSeat.set(randomHex(8));
