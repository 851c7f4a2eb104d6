// The lists of the home page and of each game's hall. None hides a game without a way to it.

import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { type Game, isFreeFor, type Kind } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { listQuery } from '../chain/queries';
import { pathOf } from '../chain/suite';
import { GAMES } from '../games/catalog';
import { useSeekRows } from '../meet/Seeks';
import { FIRST, List, RANKED_BATTLE, TITLES } from './Listing';
import { useGamesOf } from './mine';
import { FreshRow, GameRow } from './Rows';

const row = (game: Game) => <GameRow key={pathOf(game.gameRef)} game={game} />;

/** A count, and the way to have more shown. */
function useCount(first: number): [number, () => void] {
  const [count, setCount] = useState(first);
  return [count, () => setCount(3 * count)];
}

export function MyGames({ kind }: { kind?: Kind }) {
  const [count, showMore] = useCount(FIRST.mine);
  const { games, hasMore } = useGamesOf(useAddress(), count, kind);
  return (
    <List {...TITLES.mine} onMore={hasMore && showMore}>
      {games.map((game) => (
        <FreshRow key={pathOf(game.gameRef)} listed={game} />
      ))}
    </List>
  );
}

/** Those who wait at the site, the invitations and the ranked battle come first, however many tables are newer. */
export function OpenTables({ kind, title = TITLES.open.title }: { kind?: Kind; title?: string }) {
  const player = useAddress();
  const [count, showMore] = useCount(FIRST.open);
  const invited = useQuery({ ...listQuery({ status: 'invited', game: kind, player }), enabled: player !== undefined });
  const battle = useQuery({ ...listQuery(RANKED_BATTLE, 1), enabled: (kind ?? 'gangwars') === 'gangwars' });
  const open = useQuery(listQuery({ status: 'open', game: kind, reserved: false }, count));
  const seeks = useSeekRows(player, kind);
  const all = [invited, battle, open].flatMap(({ data }) => data?.games ?? []);
  const free = all.filter((game) => GAMES[game.gameRef.kind].tables && isFreeFor(game, player));
  const here = free.filter(({ gameRef }) => gameRef.kind === (kind ?? gameRef.kind));
  return (
    <List {...TITLES.open} title={title} onMore={open.data?.hasMore && showMore}>
      {[...seeks, ...[...new Map(here.map((game) => [pathOf(game.gameRef), game])).values()].map(row)]}
    </List>
  );
}

/** The games under way, and then the last to end. */
export function Watch({ kind }: { kind?: Kind }) {
  const [count, showMore] = useCount(FIRST.watch);
  const playing = useQuery(listQuery({ status: 'playing', game: kind }, count)).data;
  const ended = useQuery(listQuery({ status: 'ended', game: kind, void: false }, count)).data;
  const all = [playing, ended].flatMap((list) => list?.games ?? []);
  const games = [...new Map(all.map((game) => [pathOf(game.gameRef), game])).values()];
  return (
    <List {...TITLES.watch} onMore={(games.length > count || playing?.hasMore || ended?.hasMore) && showMore}>
      {games.slice(0, count).map(row)}
    </List>
  );
}
