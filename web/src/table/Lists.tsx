// The lists of the home page and of each game's hall.

import { useQueries } from '@tanstack/react-query';
import type { Game, GameContract } from '../../generated/core';
import { isFreeFor } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { latestQuery, openQuery } from '../chain/queries';
import { pathOf } from '../chain/suite';
import { GAMES } from '../games/catalog';
import { useGamesOf } from './mine';
import { FreshRow, GameRow, List } from './Rows';

const MOST_OPEN = 12;
const MOST_SHOWN = 6;

const gathered = (lists: { data?: Game[] }[]) => lists.flatMap(({ data = [] }) => data);

const row = (game: Game) => <GameRow key={pathOf(game.gameRef)} game={game} />;

export function MyGames({ gameContracts }: { gameContracts: GameContract[] }) {
  const { entries } = useGamesOf(useAddress());
  const here = entries.filter(({ gameRef }) =>
    gameContracts.some((gameContract) => gameContract.kind === gameRef.kind),
  );
  const going = here.filter(({ table }) => !table.end).length;
  return (
    <List title="Your games" empty="Nothing yet. Your games will wait for you here.">
      {here.slice(0, Math.max(going, MOST_SHOWN)).map((entry) => (
        <FreshRow key={pathOf(entry.gameRef)} entry={entry} />
      ))}
    </List>
  );
}

export function OpenTables({
  gameContracts,
  title = 'Open tables',
}: {
  gameContracts: GameContract[];
  title?: string;
}) {
  const wallet = useAddress();
  const open = gathered(useQueries({ queries: gameContracts.filter(({ kind }) => GAMES[kind].tables).map(openQuery) }));
  const free = open.filter((game) => isFreeFor(game, wallet));
  free.sort((a, b) => b.table.invited.length - a.table.invited.length);
  return (
    <List title={title} empty="Nobody is waiting. Open a table, and it shows here for everyone.">
      {free.slice(0, MOST_OPEN).map(row)}
    </List>
  );
}

/** The newest games that have begun, those under way first. */
export function Watch({ gameContracts }: { gameContracts: GameContract[] }) {
  const latest = gathered(useQueries({ queries: gameContracts.map(latestQuery) }));
  const begun = latest.filter(({ table }) => table.stage !== 'open' && !table.end?.isVoid);
  const end = ({ table }: Game) => table.end?.at ?? Number.MAX_SAFE_INTEGER;
  begun.sort((a, b) => end(b) - end(a));
  return (
    <List title="Watch" empty="The tables are quiet. Be the first to play.">
      {begun.slice(0, MOST_SHOWN).map(row)}
    </List>
  );
}
