// What is shown until the core has come and the node has answered. The home page can already be read.

import { createRoot } from 'react-dom/client';
import type { Address, Kind } from '../../generated/core';
import { saved } from '../account/storage';
import blot from '../art/blot.svg';
import { isWrongChain, online } from '../chain/connection';
import { pathAmong } from '../chain/editions';
import { hasMatchmaker, site } from '../chain/site';
import { askIndex, type Filter, type Page, type Row } from '../chain/siteIndex';
import { KINDS, NAMES } from '../games/names';
import { store, useStore } from '../lib/store';
import { Front, type Press } from '../pages/Front';
import { FIRST, Line, List, RANKED_BATTLE, TITLES } from '../table/Listing';

export const root = createRoot(document.getElementById('app') as HTMLElement);

/** Why the app cannot start, if it cannot. */
export const failure = store<string | undefined>(undefined);

const editions = site.suite?.games;
const isHome = ['', '#', '#/'].includes(location.hash);
const lists = store<Record<keyof typeof TITLES, Row[]> | undefined>(undefined);

async function readLists(): Promise<void> {
  const player = saved<{ address: Address } | null>('wallet', null).read()?.address;
  const rows = async (limit: number, ...filters: Filter[]) => {
    const pages = await Promise.all(filters.map((filter) => askIndex<Page>('games', { ...filter, limit })));
    const all = pages.flatMap((page) => page?.games ?? []);
    return [...new Map(all.map((row) => [`${row.contract} ${row.id}`, row])).values()].slice(0, limit);
  };
  const [mine, open, watch] = await Promise.all([
    player ? rows(FIRST.mine, { status: 'due', player }, { status: 'ended', player }) : [],
    rows(FIRST.open, RANKED_BATTLE, { status: 'open', reserved: false }),
    rows(FIRST.watch, { status: 'playing' }, { status: 'ended', void: false }),
  ]);
  lists.set({ mine, open: open.filter((row) => 'tables' in NAMES[row.game]), watch });
}

function Entry({ row: { game, contract, id, status, players, size, min_stake, pot } }: { row: Row }) {
  const gameRef = { kind: game, contract, id };
  const stake = status === 'open' ? min_stake : pot;
  return (
    <Line
      gameRef={gameRef}
      path={pathAmong(editions ?? [], gameRef)}
      detail={stake === '0' ? 'For no stake' : `${stake} ${site.token.symbol}`}
    >
      <span className="tag">{{ open: `${players.length} of ${size}`, playing: 'Playing', ended: 'Over' }[status]}</span>
    </Line>
  );
}

const Waiting: Press = ({ isQuick, children }) => (
  <button type="button" className={isQuick ? undefined : 'primary'} disabled>
    {children}
  </button>
);

function useTrouble(): string | undefined {
  const [reason, isWrong, isOnline] = [useStore(failure), useStore(isWrongChain), useStore(online)];
  if (reason) return `Inkade cannot start. ${reason}`;
  if (isWrong) return 'The node has another chain than the one that this site is for. Trying again…';
  return isOnline ? undefined : `The chain's node at ${new URL(site.node).host} cannot be reached. Trying again…`;
}

function Preview() {
  const [trouble, shown] = [useTrouble(), useStore(lists)];
  const isActive = (kind: Kind) => editions?.some((it) => it.kind === kind && it.listing === 'active') ?? true;
  if (!isHome) {
    return (
      <main className="splash">
        <img src={blot} alt="" width="72" height="72" />
        <h1>Inkade</h1>
        <p role="status">{trouble ?? 'Reaching the chain…'}</p>
      </main>
    );
  }
  return (
    <>
      <header className="top">
        <span className="brand">
          <img src={blot} alt="" width="36" height="36" />
          Inkade
        </span>
        <nav aria-label="Pages">
          <a href="#/" aria-current="page">
            Play
          </a>
          {hasMatchmaker && <a href="#/players">Players</a>}
          {site.suite?.tournament && <a href="#/tournaments">Tournaments</a>}
          <a href="#/leaderboard">Leaderboard</a>
        </nav>
        <span className="button purse" aria-busy>
          Starting…
        </span>
      </header>
      <main>
        {trouble && (
          <p className="note wrong" role="status">
            {trouble}
          </p>
        )}
        <Front kinds={KINDS.filter(isActive)} Press={Waiting} />
        <div className="columns">
          {Object.entries(shown ?? {}).map(([name, rows]) => (
            <List key={name} {...TITLES[name as keyof typeof TITLES]}>
              {rows.map((row) => (
                <Entry key={`${row.contract} ${row.id}`} row={row} />
              ))}
            </List>
          ))}
        </div>
      </main>
    </>
  );
}

root.render(<Preview />);

/** Settles once there is nothing more to show without the core. */
export const isShown: Promise<unknown> = isHome && editions ? readLists() : Promise.resolve();
