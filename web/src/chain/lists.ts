// Lists of games: from the site's index, or else from the contracts.

import type { Award, Entry, Game, GameContract } from '../../generated/core';
import { gameFrom, readGame, readGamesOf, readOpenTables, readTerms } from '../../generated/core';
import { head } from './head';
import { readDueGames } from './history';
import { awardsOf } from './recall';
import { askIndex, type Filter, type Page, type Row } from './siteIndex';
import { suite } from './suite';

/** The most games that the index gives at once. */
const PAGE = 100;

export interface Listed extends Game {
  /** What the index has of it. */
  row?: Row;
  awards?: Award[];
}

export interface List {
  games: Listed[];
  /** Whether a larger count could find more. */
  hasMore: boolean;
}

function listed(row: Row): Listed {
  const game = gameFrom({ kind: row.game, contract: row.contract, id: row.id }, row.state, row.live ?? undefined);
  return { ...game, row, awards: row.awards.length > 0 ? awardsOf(row) : undefined };
}

async function fromIndex(filter: Filter, count: number, events: boolean): Promise<List | undefined> {
  const games: Listed[] = [];
  for (let before: string | undefined; ; ) {
    const limit = Math.min(PAGE, count - games.length);
    const page: Page | undefined = await askIndex('games', { ...filter, before, limit, events, at: head.get().number });
    if (!page) return undefined;
    games.push(...page.games.map(listed));
    if (!page.next || games.length >= count) return { games, hasMore: page.next !== null };
    before = page.next;
  }
}

function fits(
  { status, player, ranked, reserved, from = 0, to = Infinity, ...rest }: Filter,
  { table }: Entry,
): boolean {
  const is = (wanted: boolean | undefined, fact: boolean) => wanted === undefined || wanted === fact;
  const hasPlayer = status === 'invited' ? table.invited : table.seats.map((seat) => seat.wallet);
  const end = table.end?.at ?? from;
  return (
    (status === 'due' || table.stage === (status === 'invited' ? 'open' : status)) &&
    (!player || hasPlayer.includes(player)) &&
    is(ranked, table.isRanked) &&
    is(reserved, table.invited.length > 0) &&
    is(rest.void, table.end?.isVoid ?? false) &&
    end >= from &&
    end < to
  );
}

/** The games of a contract among which those of a list are, as far back as a count calls for. */
async function search(gameContract: GameContract, { status, player }: Filter, count: number) {
  const { kind, contract } = gameContract;
  if (status === 'open' || status === 'invited') return readOpenTables(gameContract);
  if (player && status === 'due') return { entries: await readDueGames(gameContract, player), total: 0 };
  if (player) return readGamesOf(gameContract, player, Math.min(count, 2 ** 30));
  const { games: total } = await readTerms(gameContract);
  const ids = Array.from({ length: Math.min(count, total) }, (_, age) => total - age);
  return { entries: await Promise.all(ids.map((id) => readGame({ kind, contract, id }))), total };
}

export async function fromContracts(filter: Filter, count = Number.POSITIVE_INFINITY): Promise<List> {
  const gameContracts = suite.gameContracts.filter(({ kind }) => kind === (filter.game ?? kind));
  const found = await Promise.all(gameContracts.map((gameContract) => search(gameContract, filter, count)));
  const rank = ({ table }: Entry) => table.end?.at ?? table.deadline;
  const entries = found.flatMap(({ entries }): Entry[] => entries).filter((entry) => fits(filter, entry));
  entries.sort((a, b) => rank(b) - rank(a));
  return {
    games: await Promise.all(entries.slice(0, count).map(({ gameRef }) => readGame(gameRef))),
    hasMore: entries.length > count || found.some(({ entries, total }) => entries.length < total),
  };
}

/** So many games of a list, the newest first. */
export async function readList(filter: Filter, count = Number.POSITIVE_INFINITY, hasEvents = false): Promise<List> {
  return (await fromIndex(filter, count, hasEvents)) ?? fromContracts(filter, count);
}
