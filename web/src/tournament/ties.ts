// What the rest of the app knows of tournaments, without loading their code.

import type { Address } from '../../generated/core';
import { store } from '../lib/store';

/** The games that are known to be boards of a tournament, by their paths. */
export const ties = store<Record<string, { path: string; round: number }>>({});

/** Those whom the wallet meets in this round. Their tables are taken care of. */
export const awaitedRivals = store<Address[]>([]);

export const pathOfTournament = (id: number): string => `/tournament/${id}`;
