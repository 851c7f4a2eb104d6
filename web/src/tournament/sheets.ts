// Reading tournaments, with a module of their own that is loaded when the first is.

import { keepPreviousData, queryOptions } from '@tanstack/react-query';
import type { Address, GameRef } from '../../generated/core';
import load, * as tournaments from '../../generated/tournament';
import { site } from '../chain/site';
import { pathOf, reader, suite, symbol } from '../chain/suite';
import { clockName, KINDS } from '../games/catalog';
import { capital } from '../ui/words';
import { pathOfTournament, ties } from './ties';

export type { Board, Outing, Sheet, Standing } from '../../generated/tournament';

let loading: Promise<unknown> | undefined;

/** The module, and the contract. */
export async function office(): Promise<[typeof tournaments, Address]> {
  if (!suite.tournament) throw new Error('This site has no tournaments.');
  loading ??= load().then(() => tournaments.connect(reader, symbol, site.token.decimals));
  await loading.catch((error) => {
    loading = undefined;
    throw error;
  });
  return [tournaments, suite.tournament];
}

/** One of its games. */
export function gameOf({ game, gameContract }: tournaments.Sheet, id?: number): GameRef | undefined {
  return id ? { kind: KINDS.find((kind) => kind === game) ?? 'other', contract: gameContract, id } : undefined;
}

export async function readSheet(id: number, wallet?: Address): Promise<tournaments.Sheet> {
  const [{ readSheet }, contract] = await office();
  const sheet = await readSheet(contract, id, wallet);
  const known = sheet.rounds.flatMap((boards, place) =>
    boards.flatMap(({ game }) => {
      const gameRef = gameOf(sheet, game);
      return gameRef ? [[pathOf(gameRef), { path: pathOfTournament(id), round: place + 1 }]] : [];
    }),
  );
  ties.set({ ...ties.get(), ...Object.fromEntries(known) });
  return sheet;
}

export const sheetQuery = (id: number, wallet?: Address) =>
  queryOptions({
    queryKey: ['game', suite.tournament, id, wallet],
    queryFn: () => readSheet(id, wallet),
    placeholderData: keepPreviousData,
  });

/** Such as `Chess · 3+2 · Swiss`. */
export const termsWords = (sheet: tournaments.Sheet): string =>
  [capital(sheet.game), clockName(sheet), sheet.isSwiss ? 'Swiss' : 'round robin'].join(' · ');

const ordinal = (place: number): string =>
  `${place}${{ one: 'st', two: 'nd', few: 'rd' }[new Intl.PluralRules('en', { type: 'ordinal' }).select(place) as string] ?? 'th'}`;

export const placeWords = ({ standings }: tournaments.Sheet, place: number): string =>
  `${standings.filter((it) => it.place === place).length > 1 ? 'joint ' : ''}${ordinal(place)}`;

/** A wallet's board in the last round that was paired. */
export const boardOf = ({ rounds }: tournaments.Sheet, wallet?: Address) =>
  rounds.at(-1)?.find(({ white, black }) => wallet !== undefined && [white, black].includes(wallet));
